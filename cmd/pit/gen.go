package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"pitwall/sim/generate"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
)

const maxSeeds = 100_000

// generator holds the flags of pit gen.
type generator struct {
	mix                               generate.Mix
	kinds, checkpoints, seeds, margin string
	output, routePath                 string
	history                           *lab.Lab
	unrecorded                        sync.Once
	force, savesProofs                bool
}

// plannedTrack is a track still to be made, with the paths of its two files. Without a path the track goes to
// stdout, and the route is not saved.
type plannedTrack struct {
	seed         uint64
	track, route string
}

func genCommand() *cobra.Command {
	g := generator{mix: generate.Mix{Recipe: generate.Default()}}
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Make tracks that are known to be solvable",
		Example: "  pit gen --kind circuit --checkpoints 24 --seed 7 -o circuit.map\n" +
			"  pit gen --seed 1-100 -o tracks\n" +
			"  pit gen --seed 1-15 --kind circuit,scatter --checkpoints 10-40 --save-proofs -o mixed\n" +
			"  pit gen --hazards 10 --need-boosters --margin 12%",
		Args: arguments(0, 0),
		RunE: func(*cobra.Command, []string) error { return g.run() },
	}
	flags := cmd.Flags()
	recipe := &g.mix.Recipe
	flags.StringVar(&g.kinds, "kind", string(recipe.Kind),
		"scatter, circuit, clusters or grid; several with commas take turns")
	flags.StringVar(&g.checkpoints, "checkpoints", fmt.Sprint(recipe.Checkpoints),
		"number of checkpoints; with `FROM-TO` each seed draws its own")
	flags.IntVar(&recipe.Boosters, "boosters", recipe.Boosters, "number of boosters")
	flags.IntVar(&recipe.Hazards, "hazards", 0, "number of further boosters that take energy")
	flags.BoolVar(&recipe.NeedBoosters, "need-boosters", false,
		"put the energy for the way into the boosters, so that a route needs them")
	flags.IntVar(&recipe.Side, "side", 0,
		"side of the square that holds the track (default: suited to the checkpoints)")
	flags.StringVar(&g.seeds, "seed", fmt.Sprint(recipe.Seed),
		"the same seed gives the same rectangles in every release; `FROM-TO` gives a set")
	flags.StringVar(&g.margin, "margin", recipe.Margin.String(),
		"generous (60), fair (25), tight (5) or any percentage. "+generate.MarginMeaning)
	flags.StringVarP(&g.output, "output", "o", "", "write the track here instead of stdout, or a set into this folder")
	flags.StringVar(&g.routePath, "save-route", "", "also write the route that proves a track solvable")
	flags.BoolVar(&g.savesProofs, "save-proofs", false, "write that route beside each track, as its proof")
	cmd.MarkFlagsMutuallyExclusive("save-route", "save-proofs")
	flags.BoolVar(&g.force, "force", false, "replace tracks and routes that have other content")
	offer(cmd, "kind", "scatter", "circuit", "clusters", "grid")
	offer(cmd, "margin", "generous", "fair", "tight")
	return cmd
}

// parseRange reads "7" or "1-100", the value of a flag.
func parseRange(flag, text string) (from, to uint64, err error) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	from, fromErr := strconv.ParseUint(first, 10, 64)
	to, toErr := strconv.ParseUint(last, 10, 64)
	if fromErr != nil || toErr != nil || to < from {
		return 0, 0, fmt.Errorf("--%s %s is neither a number nor a range like 1-100", flag, text)
	}
	return from, to, nil
}

// completeMix adds the flags that need parsing.
func (g *generator) completeMix() (err error) {
	g.mix.Recipe.Margin, err = generate.ParseMargin(g.margin)
	if err != nil {
		return err
	}
	fewest, most, err := parseRange("checkpoints", g.checkpoints)
	if err != nil {
		return err
	}
	g.mix.Fewest = int(min(fewest, math.MaxInt32))
	g.mix.Most = int(min(most, math.MaxInt32))
	for kind := range strings.SplitSeq(g.kinds, ",") {
		g.mix.Kinds = append(g.mix.Kinds, generate.Kind(strings.TrimSpace(kind)))
	}
	return g.mix.Check()
}

func (g *generator) run() error {
	if err := g.completeMix(); err != nil {
		return err
	}
	all, err := g.plan()
	if err != nil {
		return err
	}
	outputs := disk.NewOutputs()
	for _, each := range all {
		if err := outputs.Add(each.track, disk.TrackFile, "the track"); err != nil {
			return err
		}
		if err := outputs.Add(each.route, disk.RouteFile, "the route"); err != nil {
			return err
		}
	}
	if !g.force {
		all, err = g.withoutExisting(all)
		if err != nil {
			return err
		}
	}
	g.history = lab.Open(lab.DefaultPath())
	defer g.history.Close()
	return inParallel(len(all), "generating", func(i int) error { return g.write(all[i]) })
}

// inParallel calls do with each index below count, under a progress bar. It starts no call after one has failed.
func inParallel(count int, activity string, do func(index int) error) error {
	if count == 0 {
		return nil
	}
	bar := newProgress(count, activity)
	defer func() { _ = bar.Finish() }()
	group, ctx := errgroup.WithContext(context.Background())
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < count && ctx.Err() == nil; i++ {
		group.Go(func() error {
			defer func() { _ = bar.Add(1) }()
			return do(i)
		})
	}
	return group.Wait()
}

// plan names the files of a set by kind and seed, with zeros so that any shell lists them in order.
func (g *generator) plan() (all []plannedTrack, err error) {
	from, to, err := parseRange("seed", g.seeds)
	isSet := strings.Contains(g.seeds, "-")
	switch {
	case err != nil:
		return nil, err
	case to-from >= maxSeeds:
		return nil, errors.New("a set may have at most " + words.Count(maxSeeds, "track"))
	case isSet && g.output == "":
		return nil, errors.New("a set of tracks needs a folder; name it with -o")
	case g.savesProofs && g.output == "":
		return nil, errors.New("a proof lies beside its track's file; name that with -o")
	case !isSet && !disk.IsFolder(g.output):
		return []plannedTrack{g.planned(from, g.output, g.routePath)}, nil
	}
	for i := range to - from + 1 {
		name := fmt.Sprintf("%s-%04d", g.mix.Of(from+i).Kind, from+i)
		routePath := ""
		if g.routePath != "" {
			routePath = filepath.Join(g.routePath, name+disk.RouteExtension)
		}
		all = append(all, g.planned(from+i, filepath.Join(g.output, name+disk.TrackExtension), routePath))
	}
	return all, nil
}

func (g *generator) planned(seed uint64, trackPath, routePath string) plannedTrack {
	if g.savesProofs {
		routePath = disk.ProofPath(trackPath)
	}
	return plannedTrack{seed, trackPath, routePath}
}

func (g *generator) write(each plannedTrack) error {
	track, route, err := g.mix.Of(each.seed).Track()
	if err != nil {
		return err
	}
	if err := g.history.OfferGenerated(track, route); err != nil {
		g.unrecorded.Do(func() { say("The generator's routes will not count as best known: " + err.Error()) })
	}
	if each.route != "" {
		if err := disk.WriteWithFolders(each.route, route.File()); err != nil {
			return err
		}
	}
	if each.track != "" {
		return disk.WriteWithFolders(each.track, track.File())
	}
	_, err = os.Stdout.Write(track.File())
	return err
}
