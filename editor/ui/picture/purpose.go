package picture

import (
	"pitwall/render"
	"pitwall/render/export"
)

// choices are the settings of one export.
type choices struct {
	format export.Format
	paper  export.Paper
	size   string
	// theme is nil for the window's.
	theme *render.Theme
	// isLarge makes text and lines readable from the back of a hall.
	isLarge bool

	routes, privateRoutes, labels, grid, caption, legend, scaleBar, coordinates, key, currentView bool
}

// purpose is what an export is for. It remembers the choices that were last made for it.
type purpose struct {
	name    string
	formats []export.Format
	choices
}

func purposes() []*purpose {
	web := choices{format: export.PNG, size: "1600x1000", routes: true, labels: true, grid: true, caption: true}
	web.legend = true
	slide := web
	slide.size = "1920x1080"
	slide.grid = false
	slide.isLarge = true
	handout := choices{format: export.PDF, paper: export.A4, theme: render.Light(), labels: true, grid: true}
	handout.caption = true
	handout.coordinates = true
	handout.key = true
	film := web
	film.format = export.MP4
	film.size = "1280x720"
	if export.MP4.Available() != nil {
		film.format = export.GIF
	}
	stills := []export.Format{export.PNG, export.JPEG, export.SVG}
	return []*purpose{
		{"A picture for the web", stills, web},
		{"A slide", stills, slide},
		{"A handout to print", []export.Format{export.PDF}, handout},
		{"A film", []export.Format{export.MP4, export.WebM, export.GIF}, film},
	}
}

var formatNames = map[export.Format]string{
	export.PNG: "PNG picture", export.JPEG: "JPEG picture", export.SVG: "SVG drawing",
	export.GIF: "GIF animation", export.MP4: "MP4 video", export.WebM: "WebM video",
}
