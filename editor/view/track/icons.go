package track

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// The outlines of the tools' icons, on a square of 24. A hole runs the other way round than its shape.
const (
	selectOutline     = "M6 2.5l13 10-5.6 1 3.2 6.6-2.5 1.2-3.2-6.6L6 18.7z"
	checkpointOutline = "M3 3h18v18H3zM5 5v14h14V5zM11.8 7.5h1.8v9h-2V9.9l-2 .9V9z"
	boosterOutline    = "M14.5 2L5 13.5h5.8L9.5 22L19 10.5h-5.8z"
	hazardOutline     = "M12 2.5L23 21H1zM11 9v6h2V9zM11 16.5v2h2v-2z"
	pathOutline       = "M1 16h6v6H1zM17 2h6v6h-6zM7 18c7 0 1-14 10-14v2c-7 0-1 14-10 14z"
	traceOutline      = "M2 4h20v16H2zM4 6v12h16V6zM5.5 16.5L10 10l3 4 2-2.3 3.5 4.8z"
	driveOutline      = "M12 2a10 10 0 0 1 0 20a10 10 0 0 1 0-20zM4.3 10h15.4A8 8 0 0 0 4.3 10z" +
		"M4.1 13a8 8 0 0 0 6.4 6.9V15L8 13zM13.5 19.9a8 8 0 0 0 6.4-6.9H16l-2.5 2z"
)

// icon fills an outline with the theme's colour of text.
func icon(name, outline string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path d="` + outline + `"/></svg>`
	return theme.NewThemedResource(fyne.NewStaticResource(name+".svg", []byte(svg)))
}
