// Package fonts embeds Inter, by the Inter Project Authors, under the licence in LICENSE.txt.
// The window and the pictures share it.
package fonts

import _ "embed"

// Regular is the font of ordinary text.
//
//go:embed Inter-Regular.otf
var Regular []byte

// Bold is the font of headings and numbers that matter.
//
//go:embed Inter-SemiBold.otf
var Bold []byte
