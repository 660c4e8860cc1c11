package ui

import (
	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// FitOnScreen shrinks the window if no monitor has room for it. The window must be open, since its scale is not
// known before.
func (k *Kit) FitOnScreen() {
	const titleBar = 40 // pixels
	var room fyne.Size
	scale := k.Window.Canvas().Scale()
	for _, monitor := range glfw.GetMonitors() {
		_, _, width, height := monitor.GetWorkarea()
		room = room.Max(fyne.NewSize(float32(width)/scale, float32(height)/scale))
	}
	size := k.Window.Canvas().Size()
	if room.IsZero() || size.Min(room) == size {
		return
	}
	room.Height -= titleBar / scale
	k.Window.Resize(size.Min(room))
	k.Window.CenterOnScreen()
}
