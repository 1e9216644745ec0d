package server

import (
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// parseForm takes a semicolon for text, as the URL Standard does. SPARQL is full of them, and curl -d leaves them as they are.
func parseForm(text string) (url.Values, error) {
	fields, err := url.ParseQuery(strings.ReplaceAll(text, ";", "%3B"))
	if err != nil {
		return nil, badRequest("the parameters are malformed: %v", err)
	}
	return fields, nil
}

// parameter is as openapi.yaml has it.
type parameter struct {
	Ref      string `yaml:"$ref"`
	Name, In string
	Schema   struct{ Type string }
}

type operation struct{ path, method string }

// parameters has those that each operation of /api/ and /store takes in its URL, by name.
type parameters map[operation]map[string]parameter

func describedParameters() (parameters, error) {
	type list struct{ Parameters []parameter }
	var description struct {
		Paths map[string]struct {
			Parameters             []parameter
			Get, Post, Put, Delete list
		}
		Components struct{ Parameters map[string]parameter }
	}
	if err := yaml.Unmarshal(openAPI, &description); err != nil {
		return nil, err
	}
	all := parameters{}
	for route, item := range description.Paths {
		if route != "/store" && !strings.HasPrefix(route, "/api/") {
			continue // Clients of SPARQL, and probes, add parameters of their own.
		}
		for method, own := range map[string]list{http.MethodGet: item.Get, http.MethodPost: item.Post, http.MethodPut: item.Put, http.MethodDelete: item.Delete} {
			taken := map[string]parameter{}
			for _, p := range slices.Concat(item.Parameters, own.Parameters) {
				if p.Ref != "" {
					p = description.Components.Parameters[path.Base(p.Ref)]
				}
				if p.In == "query" {
					taken[p.Name] = p
				}
			}
			all[operation{route, method}] = taken
		}
	}
	return all, nil
}

// check refuses a parameter that would be passed over, since the answer would not be to the question that was meant.
func (all parameters) check(route, method string, given url.Values) error {
	taken, isChecked := all[operation{strings.TrimSuffix(route, "/"), method}]
	if !isChecked {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch p, isTaken := taken[name]; {
		case len(taken) == 0:
			return badRequest("this request takes no parameter, and has %.60q", name)
		case !isTaken:
			return badRequest("this request takes no parameter %.60q, only %s", name, strings.Join(slices.Sorted(maps.Keys(taken)), ", "))
		case len(given[name]) > 1 && p.Schema.Type != "array":
			return badRequest("give %s just once", name)
		}
	}
	return nil
}

// flag reads a parameter that is true, false or absent. With no value it is true.
func (c *call) flag(name string) (bool, error) {
	text := c.params.Get(name)
	if text == "" {
		return c.params.Has(name), nil
	}
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, badRequest("%s must be true or false", name)
	}
	return value, nil
}

// limit reads how many things to list.
func (c *call) limit(otherwise int) (int, error) {
	const most = 100_000
	if !c.params.Has("limit") {
		return otherwise, nil
	}
	n, err := strconv.Atoi(c.params.Get("limit"))
	if err != nil || n < 1 || n > most {
		return 0, badRequest("limit must be a whole number from 1 to %d", most)
	}
	return n, nil
}

// choice reads a parameter whose default is the first of some words.
func (c *call) choice(name string, words ...string) (string, error) {
	if !c.params.Has(name) {
		return words[0], nil
	}
	if word := strings.ToLower(c.params.Get(name)); slices.Contains(words, word) {
		return word, nil
	}
	return "", badRequest("%s must be one of %s", name, strings.Join(words, ", "))
}
