/** Ways to write each digit, on a pad of 100 × 100, and hands that vary them. */

/** From one angle to another, in degrees, clockwise from the right. */
const arc = (x, y, rx, ry, from, to) =>
  Array.from({ length: 17 }, (_, step) => {
    const angle = ((from + ((to - from) * step) / 16) * Math.PI) / 180;
    return [x + rx * Math.cos(angle), y + ry * Math.sin(angle)];
  });
const line = (text) => text.split(" ").map((corner) => corner.split(",").map(Number));

const WAYS = [
  [[arc(50, 50, 24, 38, 0, 360)], [arc(50, 50, 32, 36, -80, -450)]],
  [[line("50,12 50,88")], [line("36,30 54,12 54,88")]],
  [
    [[...arc(50, 32, 20, 20, 190, 400), ...line("28,86 74,86")]],
    [[...arc(48, 28, 18, 16, 200, 370), ...line("58,56 40,76 26,84 50,82 76,86")]],
  ],
  [
    [[...arc(48, 30, 20, 18, 200, 450), ...arc(48, 68, 23, 20, 270, 520)]],
    [[...line("30,14 68,14 46,44"), ...arc(48, 66, 23, 22, 270, 510)]],
  ],
  [
    [line("56,12 24,62 78,62"), line("62,30 60,88")],
    [line("34,12 28,54 74,54"), line("64,14 62,88")],
  ],
  [
    [[...line("72,13 36,13 32,46"), ...arc(48, 65, 23, 23, 240, 510)]],
    [[...line("34,14 32,44"), ...arc(46, 64, 25, 23, 250, 490)], line("34,14 72,12")],
  ],
  [
    [[...line("62,12 44,26 33,46"), ...arc(50, 68, 21, 20, 180, -180)]],
    [[...arc(58, 58, 29, 46, 285, 170), ...arc(50, 68, 20, 20, 160, -170)]],
  ],
  [[line("26,14 74,14 44,88")], [line("28,14 72,14 46,88"), line("38,52 76,52")]],
  [
    [arc(50, 30, 18, 18, 0, 360), arc(50, 68, 22, 20, 0, 360)],
    [[...arc(50, 28, 19, 16, 380, 150), ...arc(50, 71, 21, 17, -30, 210), [68, 33]]],
  ],
  [
    [[...arc(50, 32, 20, 19, 0, -360), ...line("70,60 62,80 50,88 32,84")]],
    [[...arc(48, 31, 20, 18, -10, -370), [66, 88]]],
  ],
];

/** Each digit in two ways, at three widths and three slants, with a tremor, at several sizes and places. */
export const WRITTEN = WAYS.flatMap((ways, digit) =>
  ways.flatMap((strokes) =>
    [0.8, 1, 1.2].flatMap((width, first) =>
      [-0.05, 0.05, 0.18].map((slant, second) => {
        const [size, phase] = [0.5 + 0.25 * ((first + second) % 3), 3 * first + second];
        const place = ([x, y]) => [
          Math.round(46 + phase + size * (width * (x - 50) - slant * (y - 50) + 2 * Math.sin(y / 9 + phase))),
          Math.round(50 + size * (y - 50 + 2 * Math.cos(x / 7 + phase))),
        ];
        return { digit, strokes: strokes.map((stroke) => stroke.map(place)) };
      }),
    ),
  ),
);
