package commands

import "github.com/gridbot/gridbot/internal/chat"

func rotateCommand() chat.Command { return chat.Command{} }
