// Package render draws a Scene through a Camera. The window and every exported picture go
// through the same drawing code, onto a Surface of pixels or of SVG.
package render
