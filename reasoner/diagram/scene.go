package diagram

// scene is a figure as shapes and text, which SVG, PNG and PDF all show.
type scene struct {
	title         string
	width, height float64
	root          group
	typeface      typeface
}

// group is things to paint, in the order shapes, texts, groups.
type group struct {
	class string
	// data holds names and values for a page's scripts.
	data   [][2]string
	offset point
	shapes []shape
	texts  []text
	groups []*group
}

func (g *group) add(class string, data ...[2]string) *group {
	inner := &group{class: class, data: data}
	g.groups = append(g.groups, inner)
	return inner
}

// shape is a box with round corners, or else a path. An empty colour paints nothing.
type shape struct {
	class        string
	box          box
	radius       float64
	path         path
	fill, stroke string
	dashed       bool
}

const (
	strokeWidth = 1.2
	dash, space = 5.0, 4.0
)

// path starts at the one point of its first segment.
type path []segment

// segment is a straight line to one point, or a cubic curve by three.
type segment []point

// text is one row. Its width is the most that it may take.
type text struct {
	// at is on the baseline: at the middle if the text is centred, else at the left.
	at            point
	content       string
	size, width   float64
	bold, centred bool
	color         string
}

const headLength = 8.0

// arrowhead returns a triangle whose tip points along a unit vector.
func arrowhead(tip, along point) path {
	const halfWidth = 3.8
	base := point{tip.x - along.x*headLength, tip.y - along.y*headLength}
	side := point{along.y * halfWidth, along.x * halfWidth}
	return path{{tip}, {{base.x + side.x, base.y + side.y}}, {{base.x - side.x, base.y - side.y}}, {tip}}
}

func disc(centre point, radius float64, fill, stroke string) shape {
	return shape{box: box{centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}, radius: radius, fill: fill, stroke: stroke}
}

// write puts a block at the top of an area.
func (g *group) write(b block, area box, centred bool) {
	const overhang, baseline = 4, 1.05
	y := area.y
	for _, p := range b.paragraphs {
		line, x := g.add("line"), area.x
		if centred {
			x += (area.width - p.width) / 2
		}
		band := shape{class: "band", box: box{area.x - overhang, y + 0.5, area.width + 2*overhang, p.height() - 1}, radius: 3}
		if p.Style == Accent {
			band.fill = accentFill
		}
		if p.ID != "" {
			line.data = [][2]string{{"id", p.ID}}
		}
		// A page lights a line up by filling its band.
		if p.ID != "" || band.fill != "" {
			line.shapes = append(line.shapes, band)
		}
		color := p.Style.color()
		switch centre := (point{x + 3.5, y + p.size*leading/2}); p.Bullet {
		case Filled:
			line.shapes = append(line.shapes, disc(centre, 2.6, color, color))
		case Hollow:
			line.shapes = append(line.shapes, disc(centre, 2.6, paper, color))
		}
		t := text{at: point{x: x + p.indent()}, size: p.size, width: p.width - p.indent(), bold: p.Style == Strong, centred: centred, color: color}
		if centred {
			t.at.x += t.width / 2
		}
		for _, t.content = range p.rows {
			t.at.y, y = y+p.size*baseline, y+p.size*leading
			line.texts = append(line.texts, t)
		}
	}
}
