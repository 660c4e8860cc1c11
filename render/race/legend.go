package race

import (
	"fmt"
	"image"
	"math"

	"pitwall/render"
	"pitwall/sim/words"
)

// legend explains the colours of a single route. corner is its bottom left.
func (p painter) legend(corner render.Vec) {
	if !p.solo() || p.Lead().Result.MaxSpeed == 0 {
		return
	}
	const shades, shadeWidth = 30, 4
	topLeft := p.Offset(corner, 0, -42)
	bottomRight := p.Offset(corner, shades*shadeWidth+20, 0)
	p.Card(image.Rectangle{Min: topLeft.Pixel(), Max: bottomRight.Pixel()})
	for i := range shades {
		x := float64(10 + i*shadeWidth)
		bar := image.Rectangle{Min: p.Offset(corner, x, -15).Pixel(), Max: p.Offset(corner, x+shadeWidth, -10).Pixel()}
		p.Fill(bar, 0, p.Theme.Speed(float64(i)/(shades-1)))
	}
	style := p.Style(11, p.Theme.Muted)
	p.Text(p.Offset(corner, 10, -27), "0", style)
	p.Text(p.Offset(corner, 10+shades*shadeWidth/2, -27), "speed", style.Aligned(render.Centred))
	topSpeed := fmt.Sprintf("%.1f", p.Lead().Result.MaxSpeed)
	p.Text(p.Offset(corner, 10+shades*shadeWidth, -27), topSpeed, style.Aligned(render.Right))
}

// scaleBar draws a round distance of up to 120 display points. corner is its bottom right.
func (p painter) scaleBar(corner render.Vec) {
	longest := 120 / p.Zoom
	units := math.Pow(10, math.Floor(math.Log10(max(longest, 1))))
	for _, factor := range []float64{2, 2.5} {
		if units*factor <= longest {
			units *= factor
		}
	}
	width := units * p.Zoom
	color := p.Theme.Muted
	p.Fill(image.Rectangle{Min: p.Offset(corner, -width, -1.5).Pixel(), Max: corner.Pixel()}, 0, color)
	for _, x := range []float64{-width, -1.5} {
		p.Fill(image.Rectangle{Min: p.Offset(corner, x, -6).Pixel(), Max: p.Offset(corner, x+1.5, 0).Pixel()}, 0, color)
	}
	p.Text(p.Offset(corner, -width/2, -11), words.Number(int64(units)), p.Style(11, color).Aligned(render.Centred))
}
