package logo

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"

	"pitwall/render"
	"pitwall/sim/words"
	"pitwall/solverrun/tool"
)

const conversionTime = 10 * time.Second

// MissingConverter is the error for every logo that needs a program which is not installed.
type MissingConverter struct{ Format, Program, Package string }

func (m MissingConverter) Error() string {
	return fmt.Sprintf("%s logos need %s, so teams show their initials; install %s, or use PNG",
		m.Format, m.Program, m.Package)
}

// convert runs a program that prints a PNG.
func convert(converter MissingConverter, input []byte, args ...string) (image.Image, error) {
	ctx, cancel := context.WithTimeout(context.Background(), conversionTime)
	defer cancel()
	cmd := tool.Command(ctx, converter.Program, args...)
	cmd.Stdin = bytes.NewReader(input)
	data, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, converter
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("drawing it takes more than %v", conversionTime)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		reason, _, _ := strings.Cut(strings.TrimSpace(string(exit.Stderr)), "\n")
		return nil, fmt.Errorf("the drawing is damaged: %s", words.Clip(reason, 200))
	}
	if err != nil {
		return nil, err
	}
	return decodeRaster(data)
}

// outsideReference finds a picture or a shape that lies in another file.
var outsideReference = regexp.MustCompile(
	`<(?:\w+:)?(?:image|use|feImage)\b[^>]*?\s(?:\w+:)?href\s*=\s*["']\s*([^#"'\s][^"']*)`)

// decodeSVG passes the drawing on stdin. rsvg-convert then has no folder to read other files from.
func decodeSVG(data []byte, pixels int) (image.Image, error) {
	for _, match := range outsideReference.FindAllSubmatch(data, -1) {
		if !bytes.HasPrefix(match[1], []byte("data:")) {
			return nil, fmt.Errorf("it needs the file %s; embed that in the drawing", words.Clip(string(match[1]), 100))
		}
	}
	side := strconv.Itoa(pixels)
	converter := MissingConverter{"SVG", "rsvg-convert", "librsvg"}
	return convert(converter, data, "--width", side, "--height", side, "--keep-aspect-ratio")
}

// decodeRareJPEG takes what Go's decoder lacks, such as subsampled CMYK.
func decodeRareJPEG(data []byte) (image.Image, error) {
	const wrapper = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">` +
		`<image width="1" height="1" href="data:image/jpeg;base64,%s"/></svg>`
	return decodeSVG(fmt.Appendf(nil, wrapper, base64.StdEncoding.EncodeToString(data)), render.LogoSide)
}

var boundingBox = regexp.MustCompile(`%%BoundingBox:\s*(-?[\d.]+\s+-?[\d.]+\s+-?[\d.]+\s+-?[\d.]+)`)

// decodeEPS chooses the resolution itself, since Ghostscript's EPSFitPage leaves many files unscaled.
func decodeEPS(path string, data []byte) (image.Image, error) {
	var x1, y1, x2, y2 float64
	if match := boundingBox.FindSubmatch(data); match != nil {
		_, _ = fmt.Sscan(string(match[1]), &x1, &y1, &x2, &y2) // a bad box stays empty
	}
	if x2 <= x1 || y2 <= y1 {
		return nil, errors.New("it is no EPS drawing with a BoundingBox")
	}
	converter := MissingConverter{"EPS", "gs", "Ghostscript"}
	if runtime.GOOS == "windows" {
		converter.Program = "gswin64c"
	}
	resolution := fmt.Sprintf("-r%f", 72*4*render.LogoSide/max(x2-x1, y2-y1))
	return convert(converter, nil, "-q", "-dSAFER", "-dBATCH", "-dNOPAUSE", "-dEPSCrop", resolution, "-dLastPage=1",
		"-sDEVICE=pngalpha", "-sstdout=%stderr", "-sOutputFile=-", "-f", path)
}
