// What the figures that the commands print mean.

export const MEANINGS = {
  weight: {
    en: 'The weight is how much an instance counts in training: 1 as usual, and 0 if it is left out.',
    ja: '重み (weight) は学習での扱いの大きさです。通常は 1 で、除外した事例は 0 です。',
  },
  suspicion: {
    en: 'The suspicion is the chance that the label is wrong. Suggested is the label that the text points to.',
    ja: '疑わしさ (suspicion) はラベルが誤っている確率です。suggested はテキストから推定したラベルです。',
  },
  ratio: {
    en: 'The ratio is above 1 where a source instance is more like the target than the average one is.',
    ja: '密度比 (ratio) は、平均的なソース事例よりターゲットに似ていると 1 を超えます。',
  },
  flags: {
    en: 'Of the ranked labels, the mislabelled are more likely wrong than right, the unlike are unlike the target, and those in conflict have a copy with another label.',
    ja: '順位を付けたラベルのうち、mislabelled は誤りの可能性のほうが高いもの、unlike はターゲットに似ていないもの、conflict はラベルの違う重複があるものです。',
  },
  gain: {
    en: 'The gain is how many more target answers are right without the instance. Each change is from the answer with it to the answer without it.',
    ja: 'gain は、その事例を除くと増えるターゲットの正解数です。changes は、事例があるときの答えから、ないときの答えへの変化です。',
  },
  scores: {
    en: 'Accuracy is the share of right answers. Macro-F1 counts every class equally. MCC is 0 for guessing and 1 for no mistake.',
    ja: '正解率は予測が当たった割合です。マクロ F1 はどのクラスも同じ重みで数えます。MCC は当て推量で 0、全問正解で 1 です。',
  },
  changes: {
    en: 'Won and lost count the instances that only this model, or only the baseline, got right. A gain or a loss needs p < 0.05 in a paired test.',
    ja: 'won と lost は、このモデルだけ、またはベースラインだけが正解した事例の数です。改善や悪化と言うには、対応のある検定で p < 0.05 が必要です。',
  },
  runs: {
    en: 'Each model has its accuracy. A run is stale if the data, decisions or labels have changed since.',
    ja: '各モデルの列は正解率です。実行後にデータ、判定、ラベルが変わると stale になります。',
  },
  methods: {
    en: 'Each figure is the accuracy of a model trained on one domain and scored on another, averaged over the words.',
    ja: '各値は、あるドメインで学習して別のドメインで採点した正解率を、語について平均したものです。',
  },
  methodNames: {
    en: 'Base uses no weights, Mtd raw density ratios, and Ours three levels of them. G and L are the Gaussian and linear kernels, M is maximum entropy, S is an SVM, and MFS is the commonest label.',
    ja: 'Base は重みなし、Mtd は密度比そのまま、Ours は 3 段階の重みです。G と L はガウスカーネルと線形カーネル、M は最大エントロピー法、S は SVM、MFS は最頻のラベルです。',
  },
  agreement: {
    en: "Agreement is the share of the source's labels that the model gives too.",
    ja: 'agreement は、ソースのラベルのうちモデルの答えと一致する割合です。',
  },
}
