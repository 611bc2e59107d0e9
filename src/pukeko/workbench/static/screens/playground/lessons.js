// Each has a scheme, the points that suit it, and what to look for.

export const LESSONS = {
  "Perceptron updates": {
    scheme: "Perceptron -I 20",
    points: "clouds",
    shift: 0.5, // around the origin, the first mistake would settle it
    hasSteps: true,
    hint: "The ringed point was on the wrong side, so it has just moved the line. Learning stops when none is wrong.",
  },
  "Winnow updates": {
    scheme: 'FilteredClassifier -F "Discretize -B 6" -W Winnow -- -I 5',
    points: "clouds",
    hasSteps: true,
    hint: "Each axis is cut into six bins. A mistake doubles or halves the weights of the ringed point's two bins.",
  },
  "Margins and support vectors": {
    scheme: "SMO -C 20",
    points: "clouds",
    hint: "Only the ringed points hold the line in place. Lower C, and the dashed margins widen to take in more.",
  },
  "A kernel's margins": {
    scheme: 'SMO -C 10 -M -K "RBFKernel -G 10"',
    points: "moons",
    hint: "A kernel bends the boundary and its dashed margins. Raise gamma, and they close in around single points.",
  },
  "A network learns": {
    scheme: "MultilayerPerceptron -H 4 -L 1 -M 0.8 -N 100",
    points: "rings",
    hasSteps: true,
    hint: "Each hidden unit draws one soft line. As their weights grow, the lines fence in the middle.",
  },
  "RBF centres": {
    scheme: "RBFNetwork -B 3",
    points: "moons",
    hint: "A cross is the centre of a hidden unit, and its ellipse is its width. Change the number of clusters.",
  },
  "Error against bags": {
    scheme: "Bagging -I 40 -W RandomTree",
    points: "moons",
    hasSteps: true,
    hint: "Each tree gets another sample. Their average has softer edges, and errs less on the points that are out of the bag.",
  },
  "Boosting's row weights": {
    scheme: "AdaBoostM1 -I 40",
    points: "rings",
    hasSteps: true,
    hint: "Each round adds one cut. The points that it gets wrong grow, so the next cut attends to them.",
  },
};
