package commands

import "github.com/gridbot/gridbot/internal/chat"

func solitaireCommand() chat.Command { return chat.Command{} }
