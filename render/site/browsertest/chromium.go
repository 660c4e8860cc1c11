package browsertest

import (
	"context"
	"testing"

	"github.com/chromedp/chromedp"
)

// chromium is a tab that is driven through the DevTools protocol.
type chromium struct{ ctx context.Context }

func startChromium(ctx context.Context, tb testing.TB) chromium {
	ctx, cancel := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.NoSandbox,
		chromedp.Flag("disable-component-update", true))...)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	tb.Cleanup(cancel)
	return chromium{ctx}
}

func (c chromium) open(address string, width int64) error {
	if _, err := chromedp.Run(c.ctx, chromedp.EmulateViewport(width, height)); err != nil {
		return err
	}
	_, err := chromedp.Run(c.ctx, chromedp.Navigate(address))
	return err
}

func (c chromium) number(script string) (float64, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[float64](script))
}

func (c chromium) click(selector string) error {
	_, err := chromedp.Run(c.ctx, chromedp.Click(chromedp.CSS(selector)))
	return err
}

func (c chromium) screenshot() ([]byte, error) {
	return chromedp.Run(c.ctx, chromedp.FullScreenshot(100))
}
