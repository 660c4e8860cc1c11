package picture

// The clipboard library opens "libX11.so", a link that only X11's development package installs.
// The linker sends the program's calls of dlopen through the function below, which asks for the library's real name.

/*
#cgo LDFLAGS: -ldl -Wl,--wrap=dlopen
#include <string.h>

void *__real_dlopen(const char *name, int flags);

void *__wrap_dlopen(const char *name, int flags) {
	if (name != NULL && strcmp(name, "libX11.so") == 0) {
		name = "libX11.so.6";
	}
	return __real_dlopen(name, flags);
}
*/
import "C"
