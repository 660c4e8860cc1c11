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

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/export"
	"pitwall/render/race"
	"pitwall/sim/words"
)

// Exporter remembers the purpose of the last export, and the choices for each.
type Exporter struct {
	kit      *ui.Kit
	purposes []*purpose
	last     *purpose
}

// New starts with a picture for the web.
func New(kit *ui.Kit) *Exporter {
	all := purposes()
	return &Exporter{kit: kit, purposes: all, last: all[0]}
}

// dialog is one export that is being set up, for one purpose.
type dialog struct {
	*purpose
	kit *ui.Kit
	// scene is what the window shows, and pic what is exported of it.
	scene  race.Scene
	pic    race.Picture
	camera render.Camera
	// lastStep is where the race is stopped.
	lastStep int
	motion   export.Motion

	form    *ui.Form
	length  *widget.Label
	preview *preview
	// ofRoutes are the inputs that matter only while a route is shown.
	ofRoutes []fyne.Disableable
}

// Export asks how and where to save a picture of a scene, and saves it. stem names the file.
func (e *Exporter) Export(scene race.Scene, camera render.Camera, stem string) {
	for _, each := range e.purposes {
		each.privateRoutes = false // it gives a solution away, so it is asked for each time
	}
	e.ask(scene, camera, stem)
}

func (e *Exporter) ask(scene race.Scene, camera render.Camera, stem string) {
	// The editor's own marks are for no audience.
	scene.Selection = nil
	scene.Highlights = nil
	scene.Guide = nil
	d := &dialog{purpose: e.last, kit: e.kit, scene: scene, camera: camera, lastStep: scene.Steps()}
	d.form = e.kit.NewForm()
	d.length = widget.NewLabel("")
	d.preview = newPreview(e.kit)
	d.pic = race.Picture{Scene: scene, Title: cmp.Or(scene.Track.Title(), stem)}
	var hide func()
	var names []string
	for _, each := range e.purposes {
		names = append(names, each.name)
	}
	d.form.Choice("For", names, slices.Index(e.purposes, e.last), func(index int) {
		e.last = e.purposes[index]
		e.kit.Post(func() {
			hide()
			e.ask(scene, camera, stem)
		})
	})
	d.addFileInputs()
	d.addSwitches()
	d.addSteps()
	d.form.Beside = container.NewBorder(nil, d.length, nil, nil, d.preview.image)
	d.form.OnChange = d.update
	if slices.Contains(d.formats, export.PNG) {
		d.form.Extra = []ui.Choice{{Label: "Copy the picture", Do: func() { copyToClipboard(e.kit, d.pic) }}}
	}
	encode := func(ctx context.Context, format export.Format, progress func(float64)) ([]byte, error) {
		return export.Encode(ctx, d.pic, export.Options{Motion: d.motion, Paper: d.paper}, format, progress)
	}
	hide = d.form.ShowThen("Export", "Export…", d.update, func() { Save(e.kit, stem+string(d.format), encode) })
}

func (d *dialog) addFileInputs() {
	form := d.form
	if d.format == export.PDF {
		papers := []export.Paper{export.A4, export.Letter}
		chosen := slices.Index(papers, d.paper)
		form.Choice("Paper", []string{"A4", "Letter"}, chosen, func(i int) { d.paper = papers[i] })
	} else {
		var names []string
		for _, format := range d.formats {
			names = append(names, formatNames[format])
		}
		form.Choice("Format", names, slices.Index(d.formats, d.format), func(i int) { d.format = d.formats[i] })
		form.Entry("Size", d.size, func(text string) (err error) {
			d.size = text
			d.pic.Size, err = d.format.ParseSize(text)
			return err
		})
	}
	form.Entry("Title", d.pic.Title, func(text string) error {
		d.pic.Title = text
		return nil
	})
	themes := []*render.Theme{render.Light(), render.Dark()}
	isShown := func(theme *render.Theme) bool { return theme.Ground == cmp.Or(d.theme, d.scene.Theme).Ground }
	shown := slices.IndexFunc(themes, isShown)
	form.Choice("Theme", []string{"Light", "Dark"}, shown, func(i int) { d.theme = themes[i] })
}

func (d *dialog) addSwitches() {
	boxes := container.NewGridWithColumns(2)
	add := func(applies bool, text string, value *bool) {
		if applies {
			boxes.Add(d.form.NewCheck(text, value))
		}
	}
	isPublic := func(racer race.Racer) bool { return !racer.Private }
	isOnPaper := d.format == export.PDF
	add(slices.ContainsFunc(d.scene.Racers, isPublic), "Routes", &d.routes)
	add(slices.ContainsFunc(d.scene.Racers, isPrivate), "Racing line", &d.privateRoutes)
	add(true, "Labels", &d.labels)
	add(true, "Grid", &d.grid)
	add(true, "Caption", &d.caption)
	if len(d.scene.Racers) > 0 {
		speeds := d.form.NewCheck("Speeds", &d.legend)
		boxes.Add(speeds)
		d.ofRoutes = append(d.ofRoutes, speeds)
	}
	add(isOnPaper, "Coordinates", &d.coordinates)
	add(isOnPaper, "Key", &d.key)
	add(!isOnPaper, "Scale", &d.scaleBar)
	add(true, "Only the view", &d.currentView)
	d.form.Add("Show", boxes)
}

func (d *dialog) addSteps() {
	if d.lastStep == 0 || d.format == export.PDF {
		return
	}
	step := ui.Whole(0, d.lastStep)
	label := "At step"
	if d.format.Moves() {
		label = "To step"
		d.form.Entry("From step", "0", ui.Into(&d.motion.From, step))
	}
	d.ofRoutes = append(d.ofRoutes, d.form.Entry(label, strconv.Itoa(d.lastStep), ui.Into(&d.lastStep, step)))
	if now := int(min(d.scene.Step, race.Finished)); now < d.lastStep {
		d.form.Add("", widget.NewLabel("The window shows step "+words.Number(now)+"."))
	}
	if d.format.Moves() {
		d.form.Entry("Steps a second", "", ui.Into(&d.motion.Speed, parseSpeed)).PlaceHolder = "to suit the race"
	}
}

func parseSpeed(text string) (float64, error) {
	speed, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(text), "0"), 64)
	if err != nil || !(speed >= 0) {
		return 0, errors.New("enter the steps a second, such as 10 or 2.5")
	}
	return speed, nil
}

func isPrivate(racer race.Racer) bool { return racer.Private }

// chooseRacers leaves out the routes that are not asked for. What belongs to the one in focus goes with it.
func (d *dialog) chooseRacers() {
	isLeftOut := func(racer race.Racer) bool { return racer.Private && !d.privateRoutes || !racer.Private && !d.routes }
	d.pic.Scene = d.scene
	if len(d.scene.Racers) > 0 && isLeftOut(d.scene.Racers[0]) || !d.routes {
		d.pic.Misses = nil
		d.pic.Drawing = nil
	}
	d.pic.Racers = slices.DeleteFunc(slices.Clone(d.scene.Racers), isLeftOut)
}

func (d *dialog) update() error {
	d.chooseRacers()
	for _, input := range d.ofRoutes {
		ui.SetEnabled(input, len(d.pic.Racers) > 0)
	}
	d.pic.Theme = cmp.Or(d.theme, d.scene.Theme)
	d.pic.NoLabels = !d.labels
	d.pic.Grid = 0
	if d.grid {
		d.pic.Grid = cmp.Or(d.scene.Grid, race.DefaultGrid)
	}
	d.pic.Caption = d.caption
	d.pic.Legend = d.legend
	d.pic.ScaleBar = d.scaleBar
	d.pic.Coordinates = d.coordinates
	d.pic.Key = d.key
	d.pic.Step = float64(min(d.lastStep, d.pic.Steps()))
	d.pic.View = nil
	if d.currentView {
		d.pic.View = &d.camera
	}
	d.pic.Scale = 0
	if d.isLarge {
		const hallWidth, hallHeight = 800, 450 // in display points
		d.pic.Scale = min(float64(d.pic.Size.X)/hallWidth, float64(d.pic.Size.Y)/hallHeight)
	}
	if d.format == export.PDF {
		d.paper.Lay(&d.pic)
	}
	ui.SetText(d.length, "")
	if d.format.Moves() && d.pic.Steps() == 0 {
		d.preview.show(d.pic)
		return errors.New("a film needs a route; tick one above, or run a solver first")
	}
	if d.format.Moves() {
		seconds := d.motion.Length(&d.pic).Seconds()
		ui.SetText(d.length, fmt.Sprintf("The race plays for %.1f s. This is its last picture.", seconds))
	}
	d.preview.show(d.pic)
	return cmp.Or(d.format.Available(), d.motion.Check(&d.pic, d.format))
}
