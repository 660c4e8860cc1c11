package browsertest

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// firefox is a tab that is driven through WebDriver BiDi, https://www.w3.org/TR/webdriver-bidi/.
type firefox struct {
	ctx    context.Context
	socket *websocket.Conn
	// tabID is what the protocol calls the browsing context.
	tabID string
}

// answer has the fields that the commands here get back.
type answer struct {
	Type, Message string
	Result        struct {
		Contexts         []struct{ Context string }
		Result           struct{ Value float64 }
		ExceptionDetails *struct{ Text string }
		Data             []byte
	}
}

func startFirefox(ctx context.Context, tb testing.TB, program string) *firefox {
	tb.Helper()
	flags := []string{"--headless", "--remote-debugging-port", "0", "--profile", tb.TempDir()}
	process := exec.CommandContext(ctx, program, flags...)
	log, _ := process.StderrPipe()
	if err := process.Start(); err != nil {
		tb.Fatal(err)
	}
	f := &firefox{ctx: ctx}
	if err := f.connect(log); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		_, _ = f.send("browser.close", "{}")
		_ = f.socket.CloseNow()
		_ = process.Wait()
	})
	return f
}

// connect finds the port in the browser's log.
func (f *firefox) connect(log io.Reader) (err error) {
	address, found := "", false
	for lines := bufio.NewScanner(log); !found && lines.Scan(); {
		address, found = strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	if f.socket, _, err = websocket.Dial(f.ctx, address+"/session", nil); err != nil { //nolint:bodyclose // Dial does
		return err
	}
	f.socket.SetReadLimit(-1)
	if _, err := f.send("session.new", `{"capabilities": {}}`); err != nil {
		return err
	}
	tree, err := f.send("browsingContext.getTree", "{}")
	if err != nil {
		return err
	}
	f.tabID = tree.Result.Contexts[0].Context
	return nil
}

// send waits for the answer to a command, whose parameters are JSON.
func (f *firefox) send(method, parameters string) (got answer, err error) {
	command := fmt.Appendf(nil, `{"id": 1, "method": %q, "params": %s}`, method, parameters)
	if err := f.socket.Write(f.ctx, websocket.MessageText, command); err != nil {
		return got, err
	}
	if err := wsjson.Read(f.ctx, f.socket, &got); err != nil {
		return got, err
	}
	if got.Type == "error" {
		return got, fmt.Errorf("%s: %s", method, got.Message)
	}
	return got, nil
}

// sendToTab takes the JSON fields that follow the tab's.
func (f *firefox) sendToTab(method, fields string) (answer, error) {
	return f.send(method, fmt.Sprintf(`{"context": %q, %s}`, f.tabID, fields))
}

func quoted(text string) []byte {
	encoded, _ := json.Marshal(text)
	return encoded
}

func (f *firefox) open(address string, width int64) error {
	destination := fmt.Sprintf(`"url": %s, "wait": "complete"`, quoted(address))
	if _, err := f.sendToTab("browsingContext.navigate", destination); err != nil {
		return err
	}
	viewport := fmt.Sprintf(`"viewport": {"width": %d, "height": %d}`, width, height)
	_, err := f.sendToTab("browsingContext.setViewport", viewport)
	return err
}

func (f *firefox) number(script string) (float64, error) {
	const parameters = `{"expression": %s, "target": {"context": %q}, "awaitPromise": false}`
	got, err := f.send("script.evaluate", fmt.Sprintf(parameters, quoted(script), f.tabID))
	if thrown := got.Result.ExceptionDetails; thrown != nil {
		return 0, errors.New(thrown.Text)
	}
	return got.Result.Result.Value, err
}

func (f *firefox) click(selector string) error {
	const find = `var target = document.querySelector(%s); target.scrollIntoView({block: "center", inline: "center"});
		var box = target.getClientRects()[0]; Math.round(box.left + box.width / 2)`
	x, err := f.number(fmt.Sprintf(find, quoted(selector)))
	if err != nil {
		return err
	}
	y, err := f.number("Math.round(box.top + box.height / 2)")
	if err != nil {
		return err
	}
	const actions = `"actions": [{"type": "pointer", "id": "mouse", "actions": [{"type": "pointerMove", "x": %v, "y": %v},
		{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}]`
	_, err = f.sendToTab("input.performActions", fmt.Sprintf(actions, x, y))
	return err
}

func (f *firefox) screenshot() ([]byte, error) {
	got, err := f.sendToTab("browsingContext.captureScreenshot", `"origin": "document"`)
	return got.Result.Data, err
}
