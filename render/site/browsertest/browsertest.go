// Package browsertest lets tests use a page in a real browser: Chromium, or Firefox if $FIREFOX names its program.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"pitwall/sim/simtest"
)

// The widths that pages must work at.
const (
	Desktop = 1280
	Phone   = 390
)

const height = 800

// tab is what each browser can do.
type tab interface {
	open(address string, width int64) error
	// number is the value of a JavaScript program.
	number(script string) (float64, error)
	// click uses the mouse on what a selector finds.
	click(selector string) error
	screenshot() (png []byte, err error)
}

// Page is a browser's one tab.
type Page struct {
	testing.TB
	ctx   context.Context
	tab   tab
	width int64
}

// Open starts a browser on an address.
func Open(tb testing.TB, address string, width int64) *Page {
	tb.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	tb.Cleanup(cancel)
	p := &Page{TB: tb, ctx: ctx, width: width}
	if program := os.Getenv("FIREFOX"); program != "" {
		p.tab = startFirefox(ctx, tb, program)
	} else {
		p.tab = startChromium(ctx, tb)
	}
	p.must(p.tab.open(address, width))
	return p
}

func (p *Page) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// Do runs some JavaScript.
func (p *Page) Do(script string) {
	p.Helper()
	_, err := p.tab.number(script + "; 1")
	p.must(err)
}

// Click clicks with the mouse on what a selector finds, as soon as it is there.
func (p *Page) Click(selector string) {
	p.Helper()
	p.Await(fmt.Sprintf("document.readyState == 'complete' && document.querySelector(%q)", selector))
	p.must(p.tab.click(selector))
}

// Await waits until a JavaScript condition holds.
func (p *Page) Await(condition string) {
	p.Helper()
	for holds := 0.0; holds == 0; time.Sleep(10 * time.Millisecond) {
		holds, _ = p.tab.number("(" + condition + ") ? 1 : 0") // it fails while a page loads
		if p.ctx.Err() != nil {
			p.Fatalf("timed out waiting for %s", condition)
		}
	}
}

// AwaitText waits until a text is on show.
func (p *Page) AwaitText(text string) {
	p.Helper()
	p.Await(fmt.Sprintf("document.readyState == 'complete' && document.body.innerText.includes(%q)", text))
}

// Look checks that the page does not scroll sideways. It saves a screenshot if $SCREENSHOTS names a folder.
func (p *Page) Look(name string) {
	p.Helper()
	width, err := p.tab.number("document.documentElement.scrollWidth")
	p.must(err)
	if width > float64(p.width) {
		p.Errorf("%s is %v pixels wide on a screen of %d", name, width, p.width)
	}
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		picture, err := p.tab.screenshot()
		p.must(err)
		simtest.WriteFile(p, dir, fmt.Sprintf("%s-%d.png", name, p.width), string(picture))
	}
}
