// Package render holds what all pictures are made with. The packages below it say what is drawn.
//
// A [Surface] takes shapes and text. [Canvas] makes pixels of them and [SVG] a document, so the same drawing code
// serves both. A [Camera] maps the track onto a surface, a [Theme] has the colours, and a [Painter] holds all three.
//
// There are three units of length. Track units are those of package sim. Pixels are those of the surface, and are
// what a Surface takes. Display points are for sizes that must look the same on every screen, such as that of text.
// Camera.Zoom is display points per track unit, and Camera.Scale is pixels per display point.
package render
