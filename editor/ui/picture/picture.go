// Package picture is the window's export dialog.
package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/export"
	"pitwall/render/race"
	"pitwall/sim/words"
)

var (
	formats     = []export.Format{export.PNG, export.JPEG, export.SVG, export.GIF, export.MP4, export.WebM}
	formatNames = []string{"PNG picture", "JPEG picture", "SVG drawing", "GIF animation", "MP4 video", "WebM video"}
)

// Exporter remembers the choices of the last export.
type Exporter struct {
	kit                       *ui.Kit
	format                    export.Format
	size                      string
	currentView               bool
	caption, legend, scaleBar bool
}

// New starts with the defaults of the command line.
func New(kit *ui.Kit) *Exporter {
	return &Exporter{kit: kit, format: export.PNG, size: "1600x1000", caption: true, legend: true}
}

// dialog is one export that is being set up.
type dialog struct {
	*Exporter
	pic    race.Picture
	camera render.Camera
	last   int
	// scene is what the window shows. Its private routes are in the picture only while withPrivate is true.
	scene       race.Scene
	withPrivate bool
	motion      export.Motion

	form       *ui.Form
	filmInputs []*ui.Entry
	length     *widget.Label
	preview    *preview
}

// Export asks how and where to save a picture of a scene, and saves it. stem names the file.
func (e *Exporter) Export(scene race.Scene, camera render.Camera, stem string) {
	scene.Selection = nil
	d := &dialog{
		Exporter: e,
		camera:   camera,
		last:     scene.Steps(),
		scene:    scene,
		form:     e.kit.NewForm(),
		length:   widget.NewLabel(""),
		preview:  newPreview(e.kit),
	}
	d.pic = race.Picture{Scene: scene, Title: cmp.Or(scene.Track.Title(), stem)}
	d.chooseRacers()
	d.addInputs()
	d.form.Beside = container.NewBorder(nil, d.length, nil, nil, d.preview.image)
	d.form.OnChange = d.update
	d.form.Extra = []ui.Choice{{Label: "Copy the picture", Do: func() { copyToClipboard(e.kit, d.pic) }}}
	encode := func(ctx context.Context, format export.Format, progress func(float64)) ([]byte, error) {
		return export.Encode(ctx, d.pic, d.motion, format, progress)
	}
	d.form.ShowThen("Export", "Export…", d.update, func() { Save(e.kit, stem+string(e.format), encode) })
}

func (d *dialog) addInputs() {
	form := d.form
	form.Choice("Format", formatNames, slices.Index(formats, d.format), func(i int) { d.format = formats[i] })
	form.Entry("Size", d.size, func(text string) (err error) {
		d.size = text
		d.pic.Size, err = d.format.ParseSize(text)
		return err
	})
	form.Entry("Title", d.pic.Title, func(text string) error {
		d.pic.Title = text
		return nil
	})
	form.Add("Show", container.NewHBox(
		form.NewCheck("Caption", &d.caption),
		form.NewCheck("Legend", &d.legend),
		form.NewCheck("Scale", &d.scaleBar),
	))
	if slices.ContainsFunc(d.scene.Racers, isPrivate) {
		form.Check("", "The editor's own routes", &d.withPrivate)
	}
	form.Check("Part", "Only what is in view now", &d.currentView)
	if d.last == 0 {
		return
	}
	step := ui.Whole(0, d.last)
	now := min(int(d.pic.Step), d.last)
	first := form.Entry("From step", "0", ui.Into(&d.motion.From, step))
	form.Entry("To step", strconv.Itoa(d.last), ui.Into(&d.last, step))
	if now < d.last {
		form.Add("", widget.NewLabel("The window shows step "+words.Number(now)+"."))
	}
	speed := form.Entry("Steps a second", "", ui.Into(&d.motion.Speed, parseSpeed))
	speed.PlaceHolder = "to suit the race"
	d.filmInputs = []*ui.Entry{first, speed}
}

func parseSpeed(text string) (float64, error) {
	speed, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(text), "0"), 64)
	if err != nil || !(speed >= 0) {
		return 0, errors.New("enter the steps a second, such as 10 or 2.5")
	}
	return speed, nil
}

func isPrivate(racer race.Racer) bool { return racer.Private }

// chooseRacers leaves the private routes out unless they are asked for. The marks of the one in focus go with it.
func (d *dialog) chooseRacers() {
	d.pic.Scene = d.scene
	if d.withPrivate || !slices.ContainsFunc(d.scene.Racers, isPrivate) {
		return
	}
	if isPrivate(d.scene.Racers[0]) {
		d.pic.Highlights = nil
		d.pic.Misses = nil
	}
	d.pic.Racers = slices.DeleteFunc(slices.Clone(d.scene.Racers), isPrivate)
}

func (d *dialog) update() error {
	d.pic.Caption = d.caption
	d.pic.Legend = d.legend
	d.pic.ScaleBar = d.scaleBar
	d.chooseRacers()
	d.pic.Step = float64(min(d.last, d.pic.Steps()))
	d.pic.View = nil
	if d.currentView {
		d.pic.View = &d.camera
	}
	for _, input := range d.filmInputs {
		ui.SetEnabled(input, d.format.Moves())
	}
	ui.SetText(d.length, "")
	if d.format.Moves() {
		seconds := d.motion.Length(&d.pic).Seconds()
		ui.SetText(d.length, fmt.Sprintf("The race plays for %.1f s. This is its last picture.", seconds))
	}
	d.preview.show(d.pic)
	return cmp.Or(d.format.Available(), d.motion.Check(&d.pic, d.format))
}
