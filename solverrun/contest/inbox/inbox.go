// Package inbox keeps what a contest has received, in a folder beside its file.
//
// Each [Receipt] is a JSON file, with an archive of the team's files beside it. Both are written once, the JSON last.
// [Inbox.Pack] makes a [Parcel] of some files, and [Inbox.Add] gives it its number. The folder also holds the teams'
// secret links (links.go). The package knows nothing of the contest's rules or results.
package inbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"pitwall/solverrun/disk"
)

// Suffix ends the folder's name.
const Suffix = ".submissions"

const (
	format        = 1
	receiptEnding = ".json"
	trialEnding   = ".trial"
	maxJSONBytes  = 8 << 20
)

// Number is that of a receipt. Closings, reruns and rulings count along with them.
type Number int

// Receipt is one thing that a team has handed in. Its names are those of its day.
type Receipt struct {
	Format int    `json:"format"`
	Number Number `json:"number"`
	Team   string `json:"team"`
	// Task is empty for the team's own program.
	Task    string    `json:"task,omitempty"`
	Arrived time.Time `json:"arrived"`
	// At is its time since the start. Unless IsTimeGiven, a start that is corrected later moves it.
	At          time.Duration `json:"at_ns"`
	IsTimeGiven bool          `json:"time_given,omitempty"`
	// IsFrozen means that it came during the freeze, as the file had that then.
	IsFrozen bool `json:"frozen,omitempty"`
	// Name is what the file or the folder was called. Archive is the file in the inbox, and Bytes its size.
	Name    string   `json:"name,omitempty"`
	Archive string   `json:"archive,omitempty"`
	Bytes   int64    `json:"bytes,omitempty"`
	Build   []string `json:"build,omitempty"`
	Run     []string `json:"run,omitempty"`
	// Withdraws ends the team's own program. Such a receipt has no files.
	Withdraws bool `json:"withdraws,omitempty"`
}

// Inbox is the folder, which need not exist yet. Any number of processes may use it at once.
type Inbox struct{ Dir string }

// Beside is the inbox of a contest file.
func Beside(contestPath string) Inbox {
	return Inbox{Dir: filepath.Join(filepath.Dir(contestPath), disk.Stem(contestPath)+Suffix)}
}

func (in Inbox) path(number Number, ending string) string {
	return filepath.Join(in.Dir, fmt.Sprintf("%04d%s", number, ending))
}

// ReceiptPath is the file that comes with a new receipt.
func (in Inbox) ReceiptPath(number Number) string { return in.path(number, receiptEnding) }

// numbers are in rising order.
func (in Inbox) numbers() (numbers []Number, err error) {
	names, err := disk.Names(in.Dir)
	if err != nil && disk.Exists(in.Dir) {
		return nil, fmt.Errorf("cannot read %s: %w", in.Dir, disk.Cause(err))
	}
	for _, name := range names {
		stem, isReceipt := strings.CutSuffix(name, receiptEnding)
		if number, err := strconv.Atoi(stem); isReceipt && err == nil {
			numbers = append(numbers, Number(number))
		}
	}
	slices.Sort(numbers)
	return numbers, nil
}

// Last is the highest number, or 0.
func (in Inbox) Last() (Number, error) {
	numbers, err := in.numbers()
	if len(numbers) == 0 {
		return 0, err
	}
	return numbers[len(numbers)-1], nil
}

// Receipts lists them all, in the order of their numbers.
func (in Inbox) Receipts() (receipts []Receipt, err error) {
	numbers, err := in.numbers()
	if err != nil {
		return nil, err
	}
	for _, number := range numbers {
		receipt, err := disk.Parse(in.ReceiptPath(number), maxJSONBytes, parseReceipt)
		if err != nil {
			return nil, err
		}
		receipts = append(receipts, receipt)
	}
	return receipts, nil
}

func parseReceipt(data []byte) (receipt Receipt, err error) {
	if err := json.Unmarshal(data, &receipt); err != nil {
		return receipt, fmt.Errorf("this receipt is damaged; restore it from a backup: %w", err)
	}
	if receipt.Format != format {
		return receipt, errors.New("a newer Pitwall wrote this receipt")
	}
	return receipt, nil
}

// Locked calls do while no receipt can be added. last is the highest number so far. Where there is no inbox, it
// makes none.
func (in Inbox) Locked(do func(last Number) error) error {
	if !disk.IsFolder(in.Dir) {
		return do(0)
	}
	lock := flock.New(filepath.Join(in.Dir, "lock"))
	defer lock.Close()
	if err := lock.Lock(); err != nil {
		return in.cannotWrite(err)
	}
	last, err := in.Last()
	if err != nil {
		return err
	}
	return do(last)
}

// ErrCannotWrite is a fault of the computer.
var ErrCannotWrite = errors.New("cannot write")

func (in Inbox) cannotWrite(err error) error {
	return fmt.Errorf("%w in %s: %w", ErrCannotWrite, in.Dir, disk.Cause(err))
}

// make fails where the contest's own folder has gone, so that no second inbox grows in its old place.
func (in Inbox) make() error {
	if err := disk.MakeFolder(in.Dir); err != nil {
		return in.cannotWrite(err)
	}
	return nil
}

// Add stores a receipt with its parcel, which is nil for a withdrawal. Its number comes after all receipts, and after
// the one that taken returns. Once Add has returned, the receipt survives a crash of the computer.
func (in Inbox) Add(receipt Receipt, parcel *Parcel, taken func() (Number, error)) (Receipt, error) {
	if err := in.make(); err != nil {
		return receipt, err
	}
	err := in.Locked(func(last Number) error {
		other, err := taken()
		if err != nil {
			return err
		}
		receipt.Format = format
		receipt.Number = max(last, other) + 1
		if parcel != nil {
			target := in.path(receipt.Number, parcel.ending)
			if err := os.Rename(parcel.Path, target); err != nil {
				return in.cannotWrite(err)
			}
			receipt.Archive = filepath.Base(target)
			receipt.Bytes = parcel.bytes
		}
		text, _ := json.MarshalIndent(receipt, "", "  ") // it has only plain values
		return in.writeForGood(in.ReceiptPath(receipt.Number), append(text, '\n'), 0o666)
	})
	return receipt, err
}

// writeForGood needs the lock, since all share one temporary file.
func (in Inbox) writeForGood(path string, data []byte, mode fs.FileMode) error {
	draft := filepath.Join(in.Dir, ".draft")
	_ = os.Remove(draft) // one that a crash has left may have another mode
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return in.cannotWrite(err)
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return in.cannotWrite(err)
	}
	if err := disk.Replace(func() error { return os.Rename(draft, path) }); err != nil {
		return in.cannotWrite(err)
	}
	if folder, err := os.Open(in.Dir); err == nil {
		_ = folder.Sync() // Windows cannot, and need not
		folder.Close()
	}
	return nil
}

// Trial is what came of trying a receipt's program, in words that its team may read.
type Trial struct {
	IsReady bool   `json:"ready"`
	Summary string `json:"summary"`
	Output  string `json:"output,omitempty"`
}

// TrialPath is the file of a receipt's trial, which it need not have.
func (in Inbox) TrialPath(number Number) string { return in.path(number, trialEnding) }

// KeepTrial takes the place of an earlier trial.
func (in Inbox) KeepTrial(number Number, trial Trial) error {
	text, _ := json.Marshal(trial) // it has only plain values
	return disk.Write(in.TrialPath(number), text)
}

// Trial is nil for a receipt that was not tried. So it is where the trial cannot be read, since it can be made again.
func (in Inbox) Trial(number Number) *Trial {
	trial := new(Trial)
	data, err := disk.Read(in.TrialPath(number), maxJSONBytes)
	if err != nil || json.Unmarshal(data, trial) != nil {
		return nil
	}
	return trial
}
