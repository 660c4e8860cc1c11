package words_test

import (
	"fmt"
	"time"

	"pitwall/sim/words"
)

func Example() {
	fmt.Println(words.Number(-100), words.Number(-65535), words.Signed(1000000))
	items := []string{words.Count(1, "car"), words.Count(0, "step"), words.Duration(5814 * time.Millisecond)}
	fmt.Println(words.List(items))
	fmt.Println(words.Clip("größer", 4), words.Clip("groß", 4))
	fmt.Println(words.Sentence("the end"), words.Sentence("a.map: gone"))
	// Output:
	// -100 -65,535 +1,000,000
	// 1 car, 0 steps and 5.81 s
	// grö… groß
	// The end. a.map: gone.
}
