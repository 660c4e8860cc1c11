package beam

// A queue tells costs apart to a quarter of a step, within a span of so many steps.
const bucketsPerStep, queueSpan = 4, 256

// queue hands out the numbers 0, 1, 2… of its entries, the cheapest first, and of equal ones the latest.
// It drops those that cost too much.
// Sorting them into buckets is several times faster than a heap.
type queue struct {
	// least is the cost of the first bucket.
	least float64
	// heads has the latest entry of each bucket, and next the one before each entry. Both add 1, so that 0 is none.
	heads [bucketsPerStep * queueSpan]int32
	next  []int32
	// lowest is a bucket before which all are empty.
	lowest int
}

// reset empties the queue for costs of about so much and more.
func (q *queue) reset(usual float64) {
	q.least = usual - queueSpan/8
	q.next = q.next[:0]
	q.lowest = len(q.heads)
	clear(q.heads[:])
}

func (q *queue) push(cost float64) {
	bucket := min(max(int((cost-q.least)*bucketsPerStep), 0), len(q.heads)-1)
	q.next = append(q.next, q.heads[bucket])
	q.heads[bucket] = int32(len(q.next))
	q.lowest = min(q.lowest, bucket)
}

func (q *queue) pop() (entry int32, ok bool) {
	// The last bucket has all that is beyond the span. Its latest entries would only lead ever further away.
	for ; q.lowest < len(q.heads)-1; q.lowest++ {
		if head := q.heads[q.lowest]; head != 0 {
			q.heads[q.lowest] = q.next[head-1]
			return head - 1, true
		}
	}
	return 0, false
}
