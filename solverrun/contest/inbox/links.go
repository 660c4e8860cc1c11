package inbox

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"pitwall/solverrun/disk"
)

// Links has each team's secret, by the name that the team had when it got it.
type Links map[string]string

func (in Inbox) linksPath() string { return filepath.Join(in.Dir, "links.json") }

// Links is empty until some are made.
func (in Inbox) Links() (Links, error) {
	links := Links{}
	if !disk.Exists(in.linksPath()) {
		return links, nil
	}
	return disk.Parse(in.linksPath(), maxJSONBytes, func(data []byte) (Links, error) {
		if err := json.Unmarshal(data, &links); err != nil {
			return nil, fmt.Errorf("it is damaged; delete it to give all teams new links: %w", err)
		}
		return links, nil
	})
}

// ChangeLinks stores them so that only their owner can read them.
func (in Inbox) ChangeLinks(change func(Links)) error {
	if err := in.make(); err != nil {
		return err
	}
	return in.Locked(func(Number) error {
		links, err := in.Links()
		if err != nil {
			return err
		}
		change(links)
		text, _ := json.MarshalIndent(links, "", "  ") // it has only plain values
		return in.writeForGood(in.linksPath(), text, 0o600)
	})
}

// NewSecret has 130 random bits, in letters and digits.
func NewSecret() string { return strings.ToLower(rand.Text()) }
