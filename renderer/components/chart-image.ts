export interface LegendEntry {
  label: string
  color: string
}

const LEGEND_HEIGHT = 24
const PNG_SCALE = 3

function addSvgElement(parent: Element, name: string, attributes: Record<string, string | number>): Element {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name)
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value))
  return parent.appendChild(element)
}

/** The chart as a file of its own: dark on white whatever the theme, with its legend drawn in. */
function standalone(chart: SVGSVGElement, legend: LegendEntry[]) {
  const svg = chart.cloneNode(true) as SVGSVGElement
  const top = legend.length > 0 ? LEGEND_HEIGHT : 0
  const width = chart.width.baseVal.value
  const height = chart.height.baseVal.value + top
  svg.setAttribute('viewBox', `0 ${-top} ${width} ${height}`)
  svg.setAttribute('height', String(height))
  svg.setAttribute('style', 'color: black; background: white; font: 12px "Noto Sans JP", sans-serif')
  const ruler = document.createElement('canvas').getContext('2d')!
  ruler.font = '12px sans-serif'
  let x = 8
  for (const { label, color } of legend) {
    addSvgElement(svg, 'rect', { x, y: -17, width: 10, height: 10, fill: color })
    addSvgElement(svg, 'text', { x: x + 14, y: -8, 'text-anchor': 'start' }).textContent = label
    x += ruler.measureText(label).width + 32
  }
  const bytes = new TextEncoder().encode(new XMLSerializer().serializeToString(svg))
  return { base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')), width, height }
}

/** The bytes of the image, in base64. */
export async function chartImage(chart: SVGSVGElement, legend: LegendEntry[], format: 'svg' | 'png') {
  const { base64, width, height } = standalone(chart, legend)
  if (format === 'svg') return base64
  const image = new Image()
  image.src = `data:image/svg+xml;base64,${base64}`
  await image.decode()
  const canvas = Object.assign(document.createElement('canvas'), {
    width: width * PNG_SCALE,
    height: height * PNG_SCALE,
  })
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.toDataURL('image/png').split(',')[1]!
}
