// Package arena is the window's screen for the snake arena. Its [View] starts the server of solverrun/arena,
// launches bots, and draws the game in one room again at each tick.
package arena

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/editor/ui/picture"
	"pitwall/editor/view/track/solvers"
	"pitwall/render"
	"pitwall/render/export"
	snakeart "pitwall/render/snake"
	"pitwall/sim/snake"
	"pitwall/solverrun"
	"pitwall/solverrun/arena"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/program"
)

// roomVariable tells a launched bot its room's address.
const roomVariable = "PITWALL_ROOM"

// botTime is the time limit of a launched bot. It is so long that it never applies.
const botTime = 365 * 24 * time.Hour

// View is the arena screen. It belongs to the window's goroutine.
type View struct {
	ui.Screen

	kit      *ui.Kit
	options  arena.Options
	mapPath  string
	server   *arena.Server // nil while stopped
	room     atomic.Int32
	drawing  atomic.Bool // a redraw is on its way
	bots     sync.WaitGroup
	botsCtx  context.Context
	stopBots context.CancelFunc
	lastBot  program.Command

	board   *canvas.Raster
	address *widget.Label
}

// New starts with the server stopped.
func New(kit *ui.Kit, actions *action.Table) *View {
	v := &View{kit: kit, options: arena.Defaults(), address: widget.NewLabel("")}
	v.address.Selectable = true
	v.address.Truncation = fyne.TextTruncateEllipsis
	v.options.Tick = 120 * time.Millisecond
	v.options.Draw = snakeart.PageBoard
	v.options.OnNews = func(room int, _ snake.Info) { v.ticked(room) }
	v.options.OnTick = v.ticked
	var pixels render.Canvas
	v.board = ui.NewRaster(func(size image.Point, scale float64) *image.RGBA {
		pixels.Resize(size)
		snakeart.Draw(&pixels, size, scale, kit.Theme(), v.game())
		return pixels.RGBA()
	})
	var names []string
	for i := range v.options.Rooms {
		names = append(names, fmt.Sprint("Room ", i))
	}
	rooms := kit.NewSelect(names[0], names)
	rooms.Selected = names[0]
	rooms.OnChanged = func(string) {
		v.room.Store(int32(rooms.SelectedIndex()))
		v.refresh()
	}
	v.Toolbar = container.NewHBox(actions.Button(stopAction, startAction), rooms, widget.NewSeparator(),
		actions.Buttons(addBotAction, launchAction, settingsAction, exportAction))
	v.Content = container.NewBorder(nil, v.address, nil, nil, v.board)
	v.refresh()
	return v
}

func (v *View) game() snake.Info {
	if v.server == nil {
		game := snake.NewGame(v.options.Board, nil)
		game.Players = v.options.Players
		return game.Snapshot()
	}
	return v.server.Info(int(v.room.Load()))
}

func (v *View) ticked(room int) {
	if room == int(v.room.Load()) && !v.drawing.Swap(true) {
		v.kit.Post(func() {
			v.drawing.Store(false)
			v.board.Refresh()
		})
	}
}

func (v *View) refresh() {
	v.board.Refresh()
	v.Changed.Emit()
	if v.running() {
		ui.SetText(v.address, "Bots and browsers find this room at "+v.server.RoomURL(int(v.room.Load())))
	} else {
		ui.SetText(v.address, "The server is stopped. Add two bots to see a game.")
	}
}

// IsTiming reports whether the server runs, whose bots must answer within each turn.
func (v *View) IsTiming() bool { return v.running() }

func (v *View) running() bool { return v.server != nil }

// Title names the screen.
func (*View) Title() string { return "Arena" }

// start starts the server, unless it is running.
func (v *View) start() (err error) {
	if v.running() {
		return nil
	}
	defer v.refresh()
	v.options.Seed++
	v.server, err = arena.Start(v.options)
	if err != nil {
		return err
	}
	v.botsCtx, v.stopBots = context.WithCancel(context.Background())
	return nil
}

// Close stops the server and the bots that were launched from here.
func (v *View) Close() {
	if v.server != nil {
		v.stopBots()
		v.bots.Wait()
		v.server.Close()
		v.server = nil
	}
}

func (v *View) addBot() {
	if !v.kit.Fail("The arena did not start", v.start()) {
		v.kit.Fail("No bot was added", v.server.AddBot(int(v.room.Load())))
		v.refresh()
	}
}

func (v *View) askBot() {
	form := v.kit.NewForm()
	command, folder := solvers.CommandInputs(v.kit, form, v.lastBot.Line(), v.lastBot.Dir, nil)
	command.SetPlaceHolder("python3 bot.py")
	form.Add("", ui.Paragraph("The bot finds its room's address in $"+roomVariable+"."))
	form.Show("Launch a bot", "Launch", func() (err error) {
		v.lastBot, err = program.ParseSolver(command.Text, folder.Text)
		if err != nil {
			return err
		}
		if err := errors.Join(v.lastBot.Check(), v.start()); err != nil {
			return err
		}
		v.launch(v.lastBot)
		return nil
	})
}

func (v *View) launch(bot program.Command) {
	ctx := v.botsCtx
	bot.Env = append(slices.Clone(bot.Env), roomVariable+"="+v.server.RoomURL(int(v.room.Load())))
	v.bots.Go(func() {
		var log solverrun.Log
		conditions := confine.Conditions{Limits: confine.Limits{Time: botTime}}
		if err := solverrun.Exec(ctx, bot, conditions, &log); err != nil && ctx.Err() == nil {
			v.kit.Post(func() {
				text := err.Error() + "\n\n" + solverrun.Tail(log.String(), "", 6)
				v.kit.Ask("The bot failed", text, ui.Choice{Label: "OK"})
			})
		}
	})
}

func (v *View) askSettings() {
	next := v.options
	form := v.kit.NewForm()
	mapPath := form.Browse("Map file", v.mapPath, func(path string) (err error) {
		next.Board = snake.DefaultBoard()
		if path != "" {
			next.Board, err = arena.ReadMap(path)
		}
		return err
	}, func(entry *ui.Entry) { v.kit.PickFile("Choose a map file", ui.AnyFile(), entry.SetText) })
	mapPath.PlaceHolder = "none: 50×25 without walls"
	address := form.Entry("Address", next.Addr, nil)
	form.Entry("Players to start", strconv.Itoa(next.Players), ui.Into(&next.Players, ui.Whole(2, snake.MaxSnakes)))
	form.Entry("Tick", next.Tick.String(), ui.Into(&next.Tick, solverrun.ParseLimit))
	form.Entry("Wait for a bot", next.Timeout.String(), ui.Into(&next.Timeout, solverrun.ParseLimit))
	form.Show("Map and pace", "Start afresh", func() error {
		v.Close()
		next.Addr = address.Text
		v.options = next
		v.mapPath = mapPath.Text
		return v.start()
	})
}

func (v *View) export() {
	game := v.game()
	colors := v.kit.Theme()
	picture.Save(v.kit, "arena.png", func(ctx context.Context, format export.Format, _ func(float64)) ([]byte, error) {
		const scale = 2
		switch format {
		case export.SVG:
			return snakeart.SVG(colors, game), nil
		case export.GIF, export.MP4, export.WebM:
			return nil, errors.New("a picture of the arena is a PNG, JPEG or SVG")
		default:
			pixels := render.NewCanvas(snakeart.Size().Mul(scale))
			snakeart.Draw(pixels, snakeart.Size().Mul(scale), scale, colors, game)
			return export.Still(ctx, pixels.RGBA(), format)
		}
	})
}
