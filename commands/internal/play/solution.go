package play

import (
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/puzzle/task"
)

// longestShownSolution is the most that reads well in a message. More is attached.
const longestShownSolution = 1000

// Solution shows an answer to a task, with what it does and, if the task has hints, the reasoning that finds it.
func Solution(asked task.Task) (chat.Reply, error) {
	reply := chat.Reply{Text: "**A solution**"}
	reasons, answer := asked.Reasoning()
	if asked.Unit != "" {
		par := asked.Par()
		answer, reply.Text = par.Entry, "**An entry that makes par.** "+par.String()
	}
	if len(answer) <= longestShownSolution {
		reply.Text += "\n" + chat.Block(answer)
	} else {
		reply.Files = []chat.File{{Name: "solution.txt", Data: []byte(answer)}}
	}
	for i, reason := range reasons {
		reasons[i] = fmt.Sprintf("%d. %s", i+1, chat.Escape(reason))
	}
	if len(reasons) > 0 {
		reply.Card = &chat.Card{Title: "Step by step", Text: strings.Join(reasons, "\n")}
	}
	verdict, err := asked.Judge([]byte(answer))
	if err != nil {
		return chat.Reply{}, err
	}
	return showing(verdict, reply), nil
}
