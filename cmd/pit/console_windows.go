package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// isTerminal switches a console's escape sequences on. One that has none counts as a file.
func isTerminal(file *os.File) bool {
	var mode uint32
	console := windows.Handle(file.Fd())
	const escapeSequences = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	if windows.GetConsoleMode(console, &mode) != nil {
		return false
	}
	return windows.SetConsoleMode(console, mode|escapeSequences) == nil
}
