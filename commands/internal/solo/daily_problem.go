package solo

import (
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/club/daily"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/store"
)

// ShowProblem shows a server's own problem as its members see it, with the data of its picture and file.
func ShowProblem(p store.DailyProblem) chat.Reply {
	reply := chat.Reply{Card: &chat.Card{Title: p.Title, Text: p.Statement}}
	if p.Credit != "" {
		reply.Card.Footer = "By " + p.Credit
	}
	if p.Picture.Name != "" {
		reply.Card.Picture = p.Picture.Name
		reply.Files = []chat.File{{Name: p.Picture.Name, Data: p.Picture.Data, Alt: "The picture for " + p.Title}}
	}
	if name := p.File.Name; name != "" {
		if strings.EqualFold(name, p.Picture.Name) {
			name = "file-" + name
		}
		reply.Files = append(reply.Files, chat.File{Name: name, Data: p.File.Data})
	}
	return reply
}

func problemQuestion(p daily.Puzzle) chat.Reply {
	reply := ShowProblem(p.Problem)
	reply.Buttons = [][]chat.Button{{dailyAction("Answer", "daily-form", p.Day)}}
	return reply
}

// workedSolution gives a problem's first answer, its solution and its source, which could also give it away.
func workedSolution(p store.DailyProblem) string {
	answer := contest.Answers(p.Written())[0]
	text := "**Answer:** " + chat.Code(answer)
	if strings.Contains(answer, "\n") {
		text = "**Answer:**\n" + chat.Block(answer)
	}
	if p.Solution != "" {
		text += "\n" + p.Solution
	}
	if p.Source != "" {
		text += "\n**Source:** " + p.Source
	}
	return text
}

// withWorkedSolution adds a problem's solution to a post, under a spoiler. It becomes a covered file if the post has
// no room for it, or if it has markdown that could end the spoiler early.
func withWorkedSolution(reply chat.Reply, p store.DailyProblem) chat.Reply {
	const room = 3600 // in bytes, beside the recap and two titles
	reply.Below.Title += ": " + p.Title
	solution, taken := workedSolution(p), 0
	if reply.Card != nil {
		taken = max(0, len(reply.Card.Text)-1300) // Two cards share 6,000 characters.
	}
	if len(solution) > room-taken || strings.Contains(solution, "||") || strings.Contains(solution, "```") {
		reply.Below.Text = "**Solution**: in the covered file"
		reply.Files = append(reply.Files, chat.File{Name: "SPOILER_solution.md", Data: []byte(solution)})
		return reply
	}
	reply.Below.Text = "**Solution**\n||" + solution + " ||"
	return reply
}

func correctedPost(p daily.Puzzle, c daily.Correction) chat.Reply {
	text := fmt.Sprintf("**The problem for %s has been corrected.** Every try was judged again.",
		p.Day.Format("Monday 2 January"))
	if c.Gained > 0 {
		text += " " + english.Count(c.Gained, "member") + " gained a solve."
	}
	if c.Lost > 0 {
		text += " " + english.Count(c.Lost, "member") + " lost a solve."
	}
	return chat.Reply{Text: text, Buttons: [][]chat.Button{{DailyButton("See it", p.Day.String())}}}
}

func runningOutPost(empty daily.Day) chat.Reply {
	text := fmt.Sprintf("**The daily's queue is running out.** A generated puzzle fills in on %s, "+
		"unless a host adds more with `/host problem` or `/host queue`.", empty.Format("Monday 2 January"))
	return chat.Reply{Text: text, Buttons: [][]chat.Button{{DailyButton("Today's puzzle")}}}
}
