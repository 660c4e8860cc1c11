package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// checkDisplay returns an error if no window can be opened. It starts GLFW ahead of Fyne to find out: without a
// display, GLFW only logs the failure and then panics at its next call.
func checkDisplay() (err error) {
	if runtime.GOOS != "linux" {
		return nil
	}
	log.SetOutput(io.Discard)
	defer func() {
		log.SetOutput(os.Stderr)
		if recover() != nil {
			display := os.Getenv("DISPLAY")
			err = fmt.Errorf("there is no display to open a window on (DISPLAY=%q); pit works without one", display)
		}
	}()
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.GetPrimaryMonitor()
	return nil
}
