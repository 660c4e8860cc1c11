package contest

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/logo"
	"pitwall/render/site"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

// edit changes the contest's file, and shows the result.
func (v *View) edit(change func(*spec.Editor)) error {
	err := spec.Edit(v.Session.Standings.File.Path, site.CheckColor, change)
	v.Session.Reread()
	return err
}

// askNewTeam calls then with the name once the team is in the file.
func (v *View) askNewTeam(name string, then func(name string)) {
	team := spec.TeamFile{Name: name}
	v.teamForm(&team).ShowThen("Add a team", "Add", func() error {
		if err := v.keepLogo(&team); err != nil {
			return err
		}
		return v.edit(func(e *spec.Editor) { e.AddTeam(team) })
	}, func() { then(team.Name) })
}

func (v *View) askTeam(name string) {
	written := v.Session.Standings.File.Written.Teams
	index := slices.IndexFunc(written, func(team spec.TeamFile) bool { return team.Name == name })
	if index < 0 {
		v.kit.Say(name + " is no longer in the contest file.")
		return
	}
	team := written[index]
	v.teamForm(&team).Show("Edit the team", "Save", func() error {
		if team.Logo != written[index].Logo {
			if err := v.keepLogo(&team); err != nil {
				return err
			}
		}
		return v.edit(func(e *spec.Editor) { e.ChangeTeam(written[index], team) })
	})
}

// keepLogo copies a logo from elsewhere into the contest's folder, so that the contest can be moved.
func (v *View) keepLogo(team *spec.TeamFile) error {
	dir := v.Session.Standings.File.Dir
	source := disk.Real(disk.Resolve(dir, team.Logo))
	if team.Logo == "" || disk.Within(dir, source) {
		return nil
	}
	data, err := disk.Read(source, logo.MaxBytes)
	if err != nil {
		return fmt.Errorf("the logo: %w", disk.Cause(err))
	}
	// The hash keeps two teams' logo.png apart.
	team.Logo = fmt.Sprintf("logos/%s-%.3x%s", disk.Stem(source), sha256.Sum256(data), filepath.Ext(source))
	return disk.WriteWithFolders(filepath.Join(dir, team.Logo), data)
}

// teamForm writes into the team.
func (v *View) teamForm(team *spec.TeamFile) *ui.Form {
	file := v.Session.Standings.File
	seniority := v.Session.Standings.Seniority(team.Name)
	isItself := func(look site.Look) bool { return look.Seniority == seniority }
	others := slices.DeleteFunc(site.LooksOf(v.Session.Standings), isItself)
	form := v.kit.NewForm()
	form.Entry("Name", team.Name, trimmedInto(&team.Name))
	color := form.Entry("Colour", team.Color, func(text string) error {
		team.Color = strings.TrimSpace(text)
		return site.CheckColor(cmp.Or(team.Color, "black"))
	})
	color.PlaceHolder = "optional, such as teal or " + render.Hex(render.TeamColor(seniority))
	picture := form.Browse("Logo", team.Logo, trimmedInto(&team.Logo), func(entry *ui.Entry) {
		v.kit.PickFile("Choose a logo", ui.Only("pictures", logo.Extensions()...), func(path string) {
			entry.SetText(spec.RelativePath(file.Dir, path))
		})
	})
	picture.PlaceHolder = "optional"
	remark := ui.Paragraph("")
	form.Add("", remark)
	form.OnChange = func() error {
		ui.SetText(remark, colorRemark(others, site.Look{Name: team.Name, Color: team.Color, Seniority: seniority}))
		if team.Logo != "" && !disk.Exists(disk.Resolve(file.Dir, team.Logo)) {
			return errors.New("there is no such file for the logo")
		}
		return nil
	}
	return form
}

// colorRemark is empty unless a team's colour is hard to tell from one of the others.
func colorRemark(others []site.Look, team site.Look) string {
	team.Name = cmp.Or(team.Name, "this team")
	for _, remark := range site.ColorRemarks(slices.Concat(others, []site.Look{team})) {
		if strings.Contains(remark, team.Name) {
			return remark
		}
	}
	return ""
}

func trimmedInto(value *string) func(string) error {
	return func(text string) error {
		*value = strings.TrimSpace(text)
		return nil
	}
}

func (v *View) askWhichTeam() {
	names := v.teamNames()
	chosen := 0
	form := v.kit.NewForm()
	form.Choice("Team", names, chosen, func(index int) { chosen = index })
	form.ShowThen("Edit a team", "Next…", nil, func() { v.askTeam(names[chosen]) })
}

// teamNames are those of the file.
func (v *View) teamNames() (names []string) {
	for _, team := range v.Session.Standings.File.Teams {
		names = append(names, team.Name)
	}
	return names
}
