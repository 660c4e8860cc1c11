// Package chart plots figures of races, runs and versions.
//
// A [Plot] is plain data that [Stack] draws with a render.Painter. [Race] is the chart of energy and speed under
// the track, which makes its plots from a race.Scene.
package chart

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"

	"pitwall/render"
	"pitwall/sim/words"
)

// Series is one curve, or one cloud of dots.
type Series struct {
	Color  render.Color
	Points []render.Vec
	// Line joins the points, and Dots marks each.
	Line, Dots bool
}

// Plot is some series over shared axes.
type Plot struct {
	Title  string
	Series []Series
	// From and To fix the x range, unless both are 0.
	From, To float64
	// XName, if set, labels the x axis and gives it numbers.
	XName string
	// WholeX says that there is nothing between whole numbers.
	LogX, WholeX bool
	// Zero keeps y = 0 in view, as a line.
	Zero bool
	// Marks are x values to tick, such as checkpoints.
	Marks []float64
}

// Axes map a plot's values to pixels.
type Axes struct {
	Area      image.Rectangle
	low, high render.Vec
	logX      bool
}

// At is the pixel position of a value.
func (a Axes) At(value render.Vec) render.Vec {
	if a.logX {
		value.X = math.Log10(max(value.X, 1))
	}
	return render.XY(
		float64(a.Area.Min.X)+float64(a.Area.Dx())*(value.X-a.low.X)/(a.high.X-a.low.X),
		float64(a.Area.Max.Y)-float64(a.Area.Dy())*(value.Y-a.low.Y)/(a.high.Y-a.low.Y))
}

func (plot *Plot) axes(area image.Rectangle) Axes {
	a := Axes{Area: area, logX: plot.LogX}
	a.low = render.XY(math.Inf(1), math.Inf(1))
	a.high = render.XY(math.Inf(-1), math.Inf(-1))
	for _, series := range plot.Series {
		for _, point := range series.Points {
			a.low = render.XY(min(a.low.X, point.X), min(a.low.Y, point.Y))
			a.high = render.XY(max(a.high.X, point.X), max(a.high.Y, point.Y))
		}
	}
	if a.low.X > a.high.X {
		a.low, a.high = render.Vec{}, render.Vec{}
	}
	if plot.From != 0 || plot.To != 0 {
		a.low.X, a.high.X = plot.From, plot.To
	}
	if plot.Zero {
		a.low.Y, a.high.Y = min(a.low.Y, 0), max(a.high.Y, 0)
	}
	if plot.LogX {
		a.low.X, a.high.X = math.Log10(max(a.low.X, 1)), math.Log10(max(a.high.X, 1))
	}
	// A range without width would divide by zero.
	if a.high.X <= a.low.X {
		a.low.X, a.high.X = a.low.X-0.5, a.low.X+0.5
	}
	if a.high.Y == 0 && a.low.Y == 0 {
		a.high.Y = 1
	}
	const rounding = 1e-9 // equal sums may differ by the order of their terms
	if a.high.Y-a.low.Y <= rounding*math.Abs(a.high.Y) {
		a.low.Y, a.high.Y = a.low.Y-1, a.low.Y+1
	}
	return a
}

// Draw fills a box with the plot.
func (plot *Plot) Draw(p render.Painter, box image.Rectangle) Axes {
	p.Fill(box, 5*p.Scale, p.Theme.Ground)
	area := image.Rect(box.Min.X+p.Px(6), box.Min.Y+p.Px(30), box.Max.X-p.Px(6), box.Max.Y-p.Px(6))
	if plot.XName != "" {
		area.Max.Y -= p.Px(13)
	}
	a := plot.axes(area)
	rows := ticks(a.low.Y, a.high.Y, float64(area.Dy())/p.Scale/26)
	for _, y := range rows {
		at := render.Round(a.At(render.Vec{Y: y}).Y)
		color := p.Theme.GridMajor
		if y == 0 {
			color = p.Theme.Border
		}
		p.Fill(image.Rect(area.Min.X, at, area.Max.X, at+p.Px(1)), 0, color)
	}
	for _, mark := range plot.Marks {
		x := render.Round(a.At(render.Vec{X: mark}).X)
		p.Fill(image.Rect(x, area.Max.Y-p.Px(4), x+p.Px(1), area.Max.Y+p.Px(2)), 0, p.Theme.Checkpoint)
	}
	for _, series := range slices.Backward(plot.Series) {
		series.draw(p, a)
	}
	muted := p.Style(10, p.Theme.Muted)
	for _, y := range rows {
		p.Text(p.Offset(render.XY(float64(area.Min.X), a.At(render.Vec{Y: y}).Y), 2, -6), Number(y), muted)
	}
	title := p.Bold(10, p.Theme.Text)
	p.Text(p.Offset(render.VecOfPixel(box.Min), 8, 10), title.Fit(plot.Title, float64(area.Dx())), title)
	if plot.XName != "" {
		plot.labelX(p, a)
	}
	return a
}

func (s Series) draw(p render.Painter, a Axes) {
	var before render.Vec
	for i, point := range s.Points {
		at := a.At(point)
		if i > 0 && s.Line {
			p.Line(before, at, 1.5*p.Scale, s.Color)
		}
		if s.Dots {
			p.Disc(at, 2.6*p.Scale, s.Color)
		}
		before = at
	}
}

func (plot *Plot) labelX(p render.Painter, a Axes) {
	style := p.Style(10, p.Theme.Muted)
	y := float64(a.Area.Max.Y) + 11*p.Scale
	p.Text(render.XY(float64(a.Area.Max.X), y), plot.XName, style.Aligned(render.Right))
	values := ticks(a.low.X, a.high.X, float64(a.Area.Dx())/p.Scale/70)
	if plot.LogX {
		values = nil
		for power := math.Floor(a.low.X); power <= a.high.X; power++ {
			for _, factor := range []float64{1, 2, 5} {
				values = append(values, factor*math.Pow(10, power))
			}
		}
	}
	free := float64(a.Area.Min.X) - 4*p.Scale
	end := float64(a.Area.Max.X) - style.Width(plot.XName) - 8*p.Scale
	for _, value := range values {
		x := a.At(render.Vec{X: value}).X
		half := style.Width(Number(value)) / 2
		if x-half >= free && x+half < end && (!plot.WholeX || value == math.Trunc(value)) {
			p.Text(render.XY(x, y), Number(value), style.Aligned(render.Centred))
			free = x + half + 8*p.Scale
		}
	}
}

// ticks are round values in a range, about as many as wanted.
func ticks(low, high, wanted float64) (values []float64) {
	rough := (high - low) / max(wanted, 1.5)
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < rough*0.8 {
			step *= factor
		}
	}
	for i := range int((high-low)/step) + 1 {
		if value := (math.Ceil(low/step) + float64(i)) * step; value <= high {
			values = append(values, value)
		}
	}
	return values
}

// Number spells a value with the digits that matter.
func Number(value float64) string {
	if value == math.Trunc(value) && math.Abs(value) < 1e18 {
		return words.Number(int64(value))
	}
	return strconv.FormatFloat(value, 'g', 6, 64)
}

// Thinned keeps the lowest and the highest point of each of some columns, so that no peak is lost.
func Thinned(points []render.Vec, columns int) (kept []render.Vec) {
	if len(points) <= 2*columns {
		return points
	}
	byHeight := func(a, b render.Vec) int { return cmp.Compare(a.Y, b.Y) }
	for column := range slices.Chunk(points, len(points)/max(columns, 1)) {
		first, second := slices.MinFunc(column, byHeight), slices.MaxFunc(column, byHeight)
		if first.X > second.X {
			first, second = second, first
		}
		kept = append(kept, first, second)
	}
	return kept
}

// Stack draws plots one above the other over a whole surface, and returns the axes of each.
func Stack(p render.Painter, plots ...Plot) (axes []Axes) {
	p.Fill(p.Area(), 0, p.Theme.Panel)
	gap := p.Px(4)
	for i := range plots {
		top, bottom := (p.Size.Y+gap)*i/len(plots), (p.Size.Y+gap)*(i+1)/len(plots)-gap
		axes = append(axes, plots[i].Draw(p, image.Rect(0, top, p.Size.X, bottom)))
	}
	return axes
}
