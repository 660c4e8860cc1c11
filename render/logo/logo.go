// Package logo reads the pictures that users bring: team logos, and pictures to trace. It needs no window.
package logo

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"path/filepath"
	"strings"

	"github.com/kovidgoyal/imaging"

	"pitwall/render"
	"pitwall/solverrun/disk"
)

// The limits of a logo, and of a picture to trace. They leave room for a camera's photo.
const (
	MaxBytes = 64 << 20
	maxSide  = 12_000
)

// Livery is a team's look, with its place among the teams standing in for a missing colour.
// If the logo cannot be read, the error says why and the team's initials take its place.
func Livery(name, color, logoPath string, place int) (render.Livery, error) {
	livery := render.Livery{Name: name, Color: render.ColorOr(color, place)}
	if logoPath == "" {
		return livery, nil
	}
	var err error
	livery.Logo, err = Load(logoPath)
	if err != nil {
		livery.Logo = livery.Initials()
	}
	return livery, err
}

// Extensions lists the endings of the files that Load reads.
func Extensions() []string {
	return []string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".svg", ".eps"}
}

// Load reads a PNG, JPEG, GIF, BMP, TIFF, WebP, SVG or EPS file.
func Load(path string) (*render.Logo, error) {
	decode := decodeRaster
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		decode = func(data []byte) (image.Image, error) { return decodeSVG(data, render.LogoSide) }
	case ".eps":
		decode = func(data []byte) (image.Image, error) { return decodeEPS(path, data) }
	}
	img, err := disk.Parse(path, MaxBytes, decode)
	if missing, ok := errors.AsType[MissingConverter](err); ok {
		return nil, missing
	}
	if err != nil {
		return nil, fmt.Errorf("logo %w", err)
	}
	logo := render.NewLogo(img)
	if logo.Blank() {
		return nil, fmt.Errorf("logo %s: it shows nothing", path)
	}
	return logo, nil
}

// decodeRaster follows a picture's orientation and colour profile. It refuses one of more than maxSide pixels a side.
func decodeRaster(data []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if _, rare := errors.AsType[jpeg.UnsupportedError](err); rare {
		return decodeRareJPEG(data)
	}
	if err != nil {
		return nil, errors.New("it is no PNG, JPEG, GIF, BMP, TIFF or WebP picture")
	}
	if max(config.Width, config.Height) > maxSide {
		return nil, fmt.Errorf("it has %d×%d pixels; the limit is %d a side", config.Width, config.Height, maxSide)
	}
	img, err := imaging.Decode(bytes.NewReader(data), imaging.Backends(imaging.GO_IMAGE))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged: %w", err)
	}
	return img, nil
}
