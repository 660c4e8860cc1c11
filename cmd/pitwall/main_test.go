package main

import (
	"os"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func TestMetadataMatchesFyneApp(t *testing.T) {
	var file struct {
		Details struct {
			Name, ID, Version string
			Build             int
		}
		Migrations map[string]bool
	}
	data, _ := os.ReadFile("../../FyneApp.toml")
	if err := toml.Unmarshal(data, &file); err != nil {
		t.Fatal(err)
	}
	m := metadata()
	d := file.Details
	sameProduct := m.Name == d.Name && m.ID == d.ID && m.Version == d.Version && m.Build == d.Build
	if !sameProduct || m.Migrations["fyneDo"] != file.Migrations["fyneDo"] {
		t.Errorf("the program says %+v, the file %+v", m, file)
	}
}
