package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"time"
)

type file struct {
	// name has slashes on every system.
	name      string
	data      []byte
	isProgram bool
}

func (f file) mode() fs.FileMode {
	if f.isProgram {
		return 0o755
	}
	return 0o644
}

// bundle is the one folder of an archive. It keeps no owner, mode or time from the machine that builds it.
type bundle struct {
	name  string
	time  time.Time
	files []file
}

func (b bundle) tarGzip() (file, error) {
	var data bytes.Buffer
	packed := gzip.NewWriter(&data)
	archive := tar.NewWriter(packed)
	for _, f := range b.files {
		header := &tar.Header{Name: path.Join(b.name, f.name), Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: b.time}
		if err := archive.WriteHeader(header); err != nil {
			return file{}, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return file{}, err
		}
	}
	err := errors.Join(archive.Close(), packed.Close())
	return file{name: b.name + ".tar.gz", data: data.Bytes()}, err
}

func (b bundle) zip() (file, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, f := range b.files {
		header := &zip.FileHeader{Name: path.Join(b.name, f.name), Method: zip.Deflate, Modified: b.time}
		header.SetMode(f.mode())
		w, err := archive.CreateHeader(header)
		if err != nil {
			return file{}, err
		}
		if _, err := w.Write(f.data); err != nil {
			return file{}, err
		}
	}
	err := archive.Close()
	return file{name: b.name + ".zip", data: data.Bytes()}, err
}
