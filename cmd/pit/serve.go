package main

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"pitwall/render/site"
	"pitwall/render/site/serve"
	"pitwall/sim/words"
)

func serveCommand() *cobra.Command {
	options := serve.Options{Say: say, OnReceipt: say}
	var renew string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "serve FILE.toml",
		Short: "Take the teams' uploads, judge them, and serve the scoreboard",
		Example: "  pit serve round.toml\n" +
			"  pit serve round.toml --addr :8013 --cert fullchain.pem --key privkey.pem\n" +
			"  pit serve round.toml --renew Apex",
		Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if renew != "" {
				return renewLink(args[0], renew)
			}
			return serveContest(args[0], options, asJSON)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Address, "addr", serve.DefaultAddress, "where to listen; :8013 is for all networks")
	flags.StringVar(&options.Certificate, "cert", "", "serve HTTPS with the certificate in this `FILE`")
	flags.StringVar(&options.Key, "key", "", "the `FILE` with the certificate's key")
	flags.Var(onceFlag{&renew}, "renew", "give this `TEAM` a new link, and serve nothing")
	addJobsFlag(cmd, &options.Jobs)
	flags.Lookup("jobs").Usage = "runs at a time (default: one for each core but one)"
	flags.BoolVar(&asJSON, "json", false, "first print one JSON object with the address and the links")
	return cmd
}

type serverJSON struct {
	Address string            `json:"address"`
	Teams   map[string]string `json:"teams"`
}

func serveContest(path string, options serve.Options, asJSON bool) error {
	ctx, stop := interruptible()
	defer stop()
	server, err := serve.Start(path, options)
	if err != nil {
		return err
	}
	defer server.Close()
	links, err := server.Links()
	if err != nil {
		return err
	}
	if asJSON {
		err = printJSON(serverJSON{Address: server.URL, Teams: links})
	} else {
		err = printText(func(out io.Writer) { printLinks(out, server.URL, links) })
	}
	if err != nil {
		return err
	}
	if server.IsExposed() {
		say(serve.ExposedText)
	}
	say("Serving. Ctrl+C stops.")
	<-ctx.Done()
	return nil
}

func printLinks(out io.Writer, scoreboard string, links map[string]string) {
	teams := slices.Collect(maps.Keys(links))
	words.SortNaturally(teams)
	rows := [][]string{{"team", "secret link"}}
	for _, team := range teams {
		rows = append(rows, []string{team, links[team]})
	}
	printTable(out, rows, 0, 1)
	fmt.Fprintln(out, "\nScoreboard:", scoreboard)
}

func renewLink(path, team string) error {
	board, err := site.Open(path)
	if err != nil {
		return err
	}
	defer board.Close()
	link, err := serve.Renew(board.NewDesk(), team)
	if err != nil {
		return err
	}
	say("The old link works no more. The new one is the server's address, followed by:")
	return printText(func(out io.Writer) { fmt.Fprintln(out, "/"+link) })
}
