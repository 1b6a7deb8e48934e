package automaton

import "slices"

// The search goes breadth first from the blank window until that comes again. It
// has finitely many states, so if it runs dry there is no object at any width.
//
// It must pass over a pattern of a shorter period, and one that has the period
// only because it is, say, a p2 beside a p3. Rejecting those when they end would
// spoil the proof, as a real object may have reached the same window later and
// been dropped as a repeat. But both begin with an independent part of a shorter
// period. So a state is a window and every way in which the columns so far could
// begin with such a part. A path is given up when one of these parts is complete,
// which never happens to a real object. Most states soon have none left.

// A leftPart is the left side of a pattern, which so far has a shorter period and
// runs independently of the right side. The right side may still be empty.
type leftPart struct {
	window window
	period int
	closed uint32 // the lines on which the right side has begun
}

// An extension is a column that a left part could take next, with what the right side could take.
type extension struct {
	leftPart
	column, touching uint32 // touching is where the right side would leave no gap
	right            choices
}

const (
	// These bound the work on one state. To forget a part only lets more patterns through to the final check.
	maxLeftParts  = 32
	maxExtensions = 1 << 12

	partWords = 5       // in a key
	pollSteps = 1 << 16 // how much is done between reports
)

// A columnSearch is one search from left to right, in a fixed amount of memory.
type columnSearch struct {
	*columnRule
	// states lists the states in the order found, each as the place of the state before
	// it, the length of its key, and the key: the window and the left parts. Place 0 is unused.
	states []uint32
	index  []uint32 // a hash table of places in states, which grows within its capacity
	count  int

	windowWords     int
	poll            func(newStates int) (goOn bool)
	steps, reported int

	key        []uint32 // These three are only kept for their memory.
	parts      []leftPart
	extensions []extension
}

func newColumnSearch(c *columnRule, memory []uint32, poll func(int) bool) *columnSearch {
	indexWords := len(memory) / 10 * 3 // A state takes three words at least, so the index is never full.
	return &columnSearch{
		columnRule: c, poll: poll, windowWords: (c.period*int(c.width) + 31) / 32,
		index: memory[:0:indexWords], states: memory[indexWords : indexWords+1 : len(memory)],
	}
}

// run offers the first line of each pattern that it finds, until one is accepted.
func (s *columnSearch) run(accept func(Row) bool) Answer {
	defer func() { s.poll(s.count - s.reported) }()
	phases := s.period / s.cycle
	for n := 2; n <= phases; n++ {
		if phases%n == 0 {
			s.parts = append(s.parts, leftPart{period: s.period / n})
		}
	}
	s.remember(0, window{}, s.parts)

	// Of an object's phases, one has its leftmost square on line 0, and no square
	// in the first column on lines that were moved by a rounded share.
	var unrounded uint32
	for t := 0; t < s.period; t += s.cycle {
		unrounded |= 1 << t
	}

	answer, goOn := None, true
	for at := 1; at < len(s.states) && goOn; at += 2 + int(s.states[at+1]) {
		w := s.load(at)
		s.eachColumn(w, func(column uint32) bool {
			if at == 1 && (column&1 == 0 || column&^unrounded != 0) {
				return true
			}
			switch next := s.add(w, column); {
			case !s.followParts(column, at == 1):
			case !next.isBlank():
				goOn = s.remember(at, next, s.parts)
			case accept(s.firstLine(s.pathTo(at))):
				answer, goOn = Found, false
			default:
				answer = Undecided // This pattern might hide an object.
			}
			if s.steps += 1 + len(s.extensions); s.steps >= pollSteps {
				goOn = s.poll(s.count-s.reported) && goOn
				s.steps, s.reported = 0, s.count
			}
			return goOn
		})
	}
	if !goOn && answer != Found {
		return Undecided
	}
	return answer
}

// load returns the window of a state, and lists the extensions of its left parts.
func (s *columnSearch) load(at int) window {
	key := s.keyAt(at)
	whole := unpackWindow(key[:s.windowWords])
	s.extensions = s.extensions[:0]
	for key = key[s.windowWords:]; len(key) > 0; key = key[partWords:] {
		part := leftPart{unpackWindow(key[1:partWords]), int(key[0] >> MaxPeriod), key[0] % (1 << MaxPeriod)}
		left, touching := s.choicesAfter(part.window), s.newest(part.window)
		right := s.choicesAfter(window{whole.low ^ part.window.low, whole.high ^ part.window.high})
		repeated := uint32((1<<s.period - 1) / (1<<part.period - 1))
		s.steps += 1 << part.period
		for start := uint32(0); start < 1<<part.period && len(s.extensions) < maxExtensions; start++ {
			if column := start * repeated; column&part.closed == 0 && s.allows(&left, column, 0) {
				s.extensions = append(s.extensions, extension{part, column, touching, right})
			}
		}
	}
	return whole
}

// followParts lists the left parts that remain after a column. It reports false if one is complete.
func (s *columnSearch) followParts(column uint32, isFirst bool) bool {
	s.parts = s.parts[:0]
	for i := range s.extensions {
		e := &s.extensions[i]
		right := column ^ e.column
		if e.column&^column != 0 || right&e.touching != 0 || isFirst && right != 0 || !s.allows(&e.right, right, 0) {
			continue
		}
		part := leftPart{s.add(e.window, e.column), e.period, e.closed | right}
		if part.window.isBlank() {
			return false
		}
		if len(s.parts) < maxLeftParts && !slices.Contains(s.parts, part) {
			s.parts = append(s.parts, part)
		}
	}
	return true
}

// remember adds a state unless it is known. It reports false if the memory is full.
func (s *columnSearch) remember(before int, w window, parts []leftPart) bool {
	if len(parts) == 0 {
		w = s.leastPhase(w)
	}
	s.key = w.pack(s.key[:0])[:s.windowWords]
	for _, part := range parts {
		s.key = part.window.pack(append(s.key, uint32(part.period)<<MaxPeriod|part.closed))
	}
	if 2*s.count >= len(s.index) && len(s.index) < cap(s.index) {
		s.index = s.index[:min(max(4*len(s.index), 1<<8), cap(s.index))]
		clear(s.index)
		for at := 1; at < len(s.states); at += 2 + int(s.states[at+1]) {
			*s.slot(s.keyAt(at)) = uint32(at)
		}
	}
	slot := s.slot(s.key)
	if *slot != 0 {
		return true
	}
	if len(s.states)+2+len(s.key) > cap(s.states) {
		return false
	}
	*slot = uint32(len(s.states))
	s.states = append(append(s.states, uint32(before), uint32(len(s.key))), s.key...)
	s.count++
	return true
}

// slot returns the entry of the index that has a key, or else the empty one where it belongs.
func (s *columnSearch) slot(key []uint32) *uint32 {
	var hash uint64
	for _, word := range key {
		hash = (hash ^ hash>>32 ^ uint64(word)) * 0x9E3779B97F4A7C15
	}
	i := int(hash >> 32 * uint64(len(s.index)) >> 32)
	for s.index[i] != 0 && !slices.Equal(s.keyAt(int(s.index[i])), key) {
		if i++; i == len(s.index) {
			i = 0
		}
	}
	return &s.index[i]
}

func (s *columnSearch) keyAt(at int) []uint32 { return s.states[at+2:][:s.states[at+1]] }

// pathTo returns the windows that lead to a state, from the first that is not blank.
func (s *columnSearch) pathTo(at int) (path []window) {
	for ; at > 1; at = int(s.states[at]) {
		path = append(path, unpackWindow(s.keyAt(at)[:s.windowWords]))
	}
	slices.Reverse(path)
	return path
}

func (w window) pack(words []uint32) []uint32 {
	return append(words, uint32(w.low), uint32(w.low>>32), uint32(w.high), uint32(w.high>>32))
}

func unpackWindow(words []uint32) (w window) {
	for i, word := range words {
		w = w.with(uint64(word), 32*uint(i))
	}
	return w
}
