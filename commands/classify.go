package commands

import "github.com/gridbot/gridbot/internal/chat"

func classifyCommands() []chat.Command { return nil }
