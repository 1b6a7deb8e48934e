package bot

import (
	"runtime"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/queue"
)

// smallUploadBytes is the most that is downloaded before a request's turn.
// Anything larger waits its turn first, which bounds the memory that uploads hold.
const smallUploadBytes = 64 << 10

// lanes holds the queues by name. Each command that searches has its own, which its actions share.
type lanes map[string]*queue.Queue

func newLanes(routes routes) lanes {
	cores := runtime.GOMAXPROCS(0)
	long := queue.Limits{Workers: max(2, cores/2), Spare: 1, Total: 40, PerServer: 24, PerMember: 3}
	l := lanes{
		"quick":  queue.New(queue.Limits{Workers: 32, Spare: 8, Total: 4000, PerServer: 3000, PerMember: 32}),
		"solve":  queue.New(queue.Limits{Workers: 2 * cores, Spare: 1, Total: 6000, PerServer: 750, PerMember: 10}),
		"file":   queue.New(queue.Limits{Workers: 2 * cores, Spare: 1, Total: 1000, PerServer: 750, PerMember: 10}),
		"play":   queue.New(queue.Limits{Workers: 4 * cores, Spare: 2, Total: 4000, PerServer: 3000, PerMember: 10}),
		"export": queue.New(queue.Limits{Workers: 1, Total: 40, PerServer: 24, PerMember: 10, KeepWorker: true}),
		"upload": queue.New(long),
	}
	for _, route := range routes {
		if route.Lane == chat.Search {
			l[route.family] = queue.New(long)
		}
	}
	return l
}

func (l lanes) choose(r route, uploadBytes int) *queue.Queue {
	switch {
	case r.Lane == chat.Quick:
		return l["quick"]
	case r.Lane == chat.Export:
		return l["export"]
	case r.Lane == chat.Play:
		return l["play"]
	case r.Lane == chat.Search:
		return l[r.family]
	case uploadBytes > smallUploadBytes:
		return l["upload"]
	case uploadBytes > 0:
		return l["file"] // It has fewer places, since each holds its file while it waits.
	}
	return l["solve"]
}
