package sat

const (
	activityDecay = 0.92
	activityLimit = 1e100
	absent        = -1
)

// An order is a heap of variables, with the one most active in recent conflicts on top.
type order struct {
	heap     []int32
	places   []int32 // by variable
	activity []float64
	step     float64
}

func (o *order) empty() bool { return len(o.heap) == 0 }

func (o *order) grow() {
	o.places = append(o.places, absent)
	o.activity = append(o.activity, 0)
	o.push(int32(len(o.places) - 1))
}

func (o *order) push(v int32) {
	if o.places[v] == absent {
		o.heap = append(o.heap, v)
		o.raise(v, int32(len(o.heap)-1))
	}
}

func (o *order) pop() int32 {
	top, last := o.heap[0], o.heap[len(o.heap)-1]
	o.heap = o.heap[:len(o.heap)-1]
	o.places[top] = absent
	if !o.empty() {
		o.sink(last)
	}
	return top
}

func (o *order) bump(v int32) {
	o.activity[v] += o.step
	if o.places[v] != absent {
		o.raise(v, o.places[v])
	}
}

// decay ages all activity, by making later bumps larger.
func (o *order) decay() {
	o.step /= activityDecay
	if o.step > activityLimit {
		for v := range o.activity {
			o.activity[v] /= activityLimit
		}
		o.step /= activityLimit
	}
}

func (o *order) put(v, at int32) { o.heap[at], o.places[v] = v, at }

func (o *order) raise(v, at int32) {
	for at > 0 && o.activity[o.heap[(at-1)/2]] < o.activity[v] {
		o.put(o.heap[(at-1)/2], at)
		at = (at - 1) / 2
	}
	o.put(v, at)
}

func (o *order) sink(v int32) {
	at, size := int32(0), int32(len(o.heap))
	for child := int32(1); child < size; child = 2*at + 1 {
		if child+1 < size && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		if o.activity[o.heap[child]] <= o.activity[v] {
			break
		}
		o.put(o.heap[child], at)
		at = child
	}
	o.put(v, at)
}
