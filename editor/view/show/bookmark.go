package show

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// bookmark keeps a show's slide in the user's cache. Where that fails, the next show begins at its title.
type bookmark struct {
	// path is empty if there is no cache.
	path        string
	slide, last int
}

// openBookmark has another bookmark for another number of slides, since a place means nothing there.
func openBookmark(contestPath string, slides int) *bookmark {
	b := &bookmark{last: slides - 1}
	cache, err := os.UserCacheDir()
	if err != nil {
		return b
	}
	absolute, _ := filepath.Abs(contestPath)
	b.path = filepath.Join(cache, "pitwall", "shows", fmt.Sprintf("%x-%d", sha256.Sum256([]byte(absolute)), slides))
	text, _ := os.ReadFile(b.path)
	b.slide, _ = strconv.Atoi(string(text))
	return b
}

// move forgets the place once the show has reached its end.
func (b *bookmark) move(slide int) {
	if slide == b.slide || b.path == "" {
		return
	}
	b.slide = slide
	if slide == b.last {
		_ = os.Remove(b.path)
		return
	}
	_ = os.MkdirAll(filepath.Dir(b.path), 0o700)
	_ = os.WriteFile(b.path, []byte(strconv.Itoa(slide)), 0o600)
}
