package main

import (
	"fmt"

	"github.com/spf13/cobra"

	snakeart "pitwall/render/snake"
	"pitwall/sim/snake"
	"pitwall/solverrun"
	"pitwall/solverrun/arena"
)

func snakeCommand() *cobra.Command {
	opts := arena.Defaults()
	var mapPath string
	var bots int
	cmd := &cobra.Command{
		Use:   "snake",
		Short: "Serve the snake arena, where bots play over HTTP",
		Example: "  pit snake --bots 4 --tick 100ms\n" +
			"  pit starter snake -o bot.py && python3 bot.py http://127.0.0.1:4567/room/0/",
		Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) (err error) {
			if mapPath != "" {
				opts.Board, err = arena.ReadMap(mapPath)
				if err != nil {
					return err
				}
			}
			return serveSnake(opts, bots)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Addr, "addr", opts.Addr, "host and port to listen on")
	flags.IntVar(&opts.Rooms, "rooms", opts.Rooms, "number of rooms")
	flags.StringVar(&mapPath, "map", "", "map file (default: 50x25 without walls)")
	flags.Var(durationFlag{&opts.Tick, solverrun.ParseLimit}, "tick", "least time of a round")
	flags.Var(durationFlag{&opts.Timeout, solverrun.ParseLimit}, "timeout", "longest wait for a bot")
	flags.Uint64Var(&opts.Seed, "seed", opts.Seed, "seed of the places of snakes and food")
	flags.Lookup("seed").DefValue = "random"
	flags.IntVar(&opts.Players, "players", opts.Players, "how many snakes a game waits for")
	flags.IntVar(&bots, "bots", 0, "built-in bots in room 0")
	return cmd
}

func serveSnake(opts arena.Options, bots int) error {
	ctx, stop := interruptible()
	defer stop()
	opts.Draw = snakeart.PageBoard
	opts.OnNews = printNews
	server, err := arena.Start(opts)
	if err != nil {
		return err
	}
	defer server.Close()
	for i := range bots {
		if err := server.AddBot(0); err != nil {
			return fmt.Errorf("bot %d: %w", i+1, err)
		}
	}
	fmt.Printf("The arena is at %s\nRoom 0 is at %s\n", server.URL(), server.RoomURL(0))
	<-ctx.Done()
	return nil
}

func printNews(room int, game snake.Info) {
	news := fmt.Sprintf("Room %d: %s.", room, game.Headline())
	if game.Status == snake.Finished && game.Record.Wins != nil {
		news += " Wins so far: " + game.Record.String() + "."
	}
	fmt.Println(news)
}
