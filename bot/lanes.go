package bot

import (
	"runtime"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/queue"
)

// smallUploadBytes is the most that is downloaded before a request's turn.
// Anything larger waits its turn first, which bounds the memory that uploads hold.
const smallUploadBytes = 64 << 10

// lanes holds the queues in which requests wait.
type lanes struct {
	// byName has a queue for each kind of work, and one for each command that searches, which its actions share.
	byName   map[string]*queue.Queue
	activity *queue.Activity
}

func newLanes(routes routes) lanes {
	cores, activity := runtime.GOMAXPROCS(0), new(queue.Activity)
	// Work that fills a core leaves half of the cores to the other servers, if any is active.
	heavy := func(limits queue.Limits) *queue.Queue {
		limits.Activity, limits.ServerWorkers = activity, max(1, cores/2)
		return queue.New(limits)
	}
	long := queue.Limits{Workers: max(2, cores/2), Spare: 1, Total: 40, PerServer: 24, PerMember: 3}
	quick := queue.Limits{Workers: 32, Spare: 8, Total: 4000, PerServer: 3000, PerMember: 32}
	byName := map[string]*queue.Queue{
		"quick":  queue.New(quick),
		"large":  heavy(quick),
		"solve":  heavy(queue.Limits{Workers: 2 * cores, Spare: 1, Total: 6000, PerServer: 750, PerMember: 10}),
		"file":   heavy(queue.Limits{Workers: 2 * cores, Spare: 1, Total: 1000, PerServer: 750, PerMember: 10}),
		"play":   heavy(queue.Limits{Workers: 4 * cores, Spare: 2, Total: 4000, PerServer: 3000, PerMember: 10}),
		"export": queue.New(queue.Limits{Workers: 1, Total: 40, PerServer: 24, PerMember: 10, KeepWorker: true}),
		"upload": heavy(long),
	}
	for _, route := range routes {
		if route.Lane == chat.Search {
			byName[route.family] = heavy(long)
		}
	}
	return lanes{byName, activity}
}

// admit takes a place in the lane for a request, or returns a [queue.BusyError].
func (l lanes) admit(r route, uploadBytes int, server, member string) (*queue.Ticket, error) {
	l.activity.Note(server)
	return l.byName[laneName(r, uploadBytes)].Admit(server, member)
}

func laneName(r route, uploadBytes int) string {
	switch {
	case r.Lane == chat.Quick && uploadBytes > smallUploadBytes:
		return "large"
	case r.Lane == chat.Quick:
		return "quick"
	case r.Lane == chat.Export:
		return "export"
	case r.Lane == chat.Play:
		return "play"
	case r.Lane == chat.Search:
		return r.family
	case uploadBytes > smallUploadBytes:
		return "upload"
	case uploadBytes > 0:
		return "file" // It has fewer places, since each holds its file while it waits.
	}
	return "solve"
}
