package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/disk"
)

// access says where a server is and how to get in. Its flags and variables are named as
// those of NATS's own tools. No value but a server's address is ever printed, not even a
// file's name, which may be the secret itself given in the wrong place.
type access struct {
	url                   string
	user, password, token string
	tokenFile             string
	creds, nkey           string
	cert, key, ca         string
	tlsFirst              bool
}

type setting struct {
	value                 *string
	flag, variable, usage string
}

func (a *access) settings() []setting {
	return []setting{
		{&a.url, "nats", "NATS_URL", "the server's `URL`, or several with commas"},
		{&a.token, "token", "NATS_TOKEN", "log in with a `TOKEN`"},
		{&a.tokenFile, "token-file", "NATS_TOKEN_FILE", "log in with the token in `FILE`"},
		{&a.user, "user", "NATS_USER", "log in as `NAME`"},
		{&a.password, "password", "NATS_PASSWORD", "that user's `PASSWORD`"},
		{&a.creds, "creds", "NATS_CREDS", "log in with a credentials `FILE`"},
		{&a.nkey, "nkey", "NATS_NKEY", "log in with the nkey seed in `FILE`"},
		{&a.cert, "tlscert", "NATS_CERT", "a TLS certificate `FILE`"},
		{&a.key, "tlskey", "NATS_KEY", "that certificate's private key `FILE`"},
		{&a.ca, "tlsca", "NATS_CA", "trust the certificate authorities in `FILE`"},
	}
}

func (a *access) addFlags(cmd *cobra.Command) {
	for _, s := range a.settings() {
		cmd.Flags().StringVar(s.value, s.flag, "", s.usage+" ($"+s.variable+")")
	}
	cmd.Flags().BoolVar(&a.tlsFirst, "tlsfirst", false, "start TLS before the server's greeting")
	cmd.Flags().SortFlags = false
	cmd.PreRunE = a.noStraySecrets
}

// resolve fills in from the environment what no flag has set, and checks the result. The variables
// are not the flags' defaults, because --help would then print their secrets.
func (a *access) resolve(cmd *cobra.Command) error {
	for _, s := range a.settings() {
		if !cmd.Flags().Changed(s.flag) {
			*s.value = os.Getenv(s.variable)
		}
		if *s.value == "" || !strings.Contains(s.usage, "`FILE`") {
			continue
		}
		text, err := os.ReadFile(*s.value)
		if s.value == &a.tokenFile {
			if cmd.Flags().Changed("token") {
				return errors.New("there are both a token and a file with one; give only one of --token and --token-file")
			}
			a.token = strings.TrimSpace(string(text))
		}
		if err != nil {
			return fmt.Errorf("the file that --%s or %s names cannot be read (%w); give the path of one that can",
				s.flag, s.variable, disk.Cause(err))
		}
	}
	switch {
	case (a.cert == "") != (a.key == ""):
		return errors.New("a TLS certificate needs its key; give both --tlscert and --tlskey")
	case a.password != "" && a.user == "":
		return errors.New("a password needs its user; give --user or NATS_USER too")
	case a.creds != "" && a.nkey != "":
		return errors.New("there are both a credentials file and an nkey; give only one of --creds and --nkey")
	}
	return nil
}

// servers returns the URLs without the credentials in them.
func (a *access) servers() (string, error) {
	var names []string
	anonymous := false // whether a URL so far has no credentials
	for text := range strings.SplitSeq(a.url, ",") {
		text = strings.TrimSpace(text)
		if text == "" { // the NATS client skips empty entries too
			continue
		}
		bare, login := !strings.Contains(text, "://"), strings.Contains(text, "@")
		// In nats://to,ken@host, half of the token would pass for a server's name.
		cutAtComma := anonymous && bare && login
		anonymous = anonymous || !login
		if bare {
			text = "nats://" + text
		}
		u, err := url.Parse(text)
		if err != nil || cutAtComma || u.Host == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) ||
			strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
			return "", errors.New("--nats or NATS_URL is not a server's URL; " +
				"write it like nats://host:4222, and percent-encode any password in it")
		}
		names = append(names, u.Scheme+"://"+u.Host)
	}
	if len(names) == 0 {
		return "", errors.New(`no server is named; give --nats URL or set NATS_URL ("slide-cluster solve" prints the URL of its own)`)
	}
	return strings.Join(names, ","), nil
}

func (a *access) options() (options []nats.Option, err error) {
	if a.password != "" {
		options = append(options, nats.UserInfo(a.user, a.password))
	} else if token := cmp.Or(a.token, a.user); token != "" { // a user alone is a token, as in a URL
		options = append(options, nats.Token(token))
	}
	if a.creds != "" {
		options = append(options, nats.UserCredentials(a.creds))
	}
	if a.nkey != "" {
		option, err := nats.NkeyOptionFromSeed(a.nkey)
		if err != nil {
			return nil, errors.New("the file that --nkey or NATS_NKEY names has no user's nkey seed; " +
				"name one with a line that starts with SU")
		}
		options = append(options, option)
	}
	if a.cert != "" {
		options = append(options, nats.ClientCert(a.cert, a.key))
	}
	if a.ca != "" {
		options = append(options, nats.RootCAs(a.ca))
	}
	if a.tlsFirst {
		options = append(options, nats.TLSHandshakeFirst())
	}
	return options, nil
}
