package commands

import "github.com/gridbot/gridbot/internal/chat"

func helpCommand([]chat.Command) chat.Command { return chat.Command{} }
