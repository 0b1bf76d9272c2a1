const WHOLE_WORDS = `
  a about above after again against all am an and any are as at be because been before being below between both but by
  can did do does doing down during each few for from further had has have having he her here hers herself him himself
  his how i if in into is it its itself just me more most my myself no nor not now of off on once only or other our ours
  ourselves out over own same she should so some such than that the their theirs them themselves then there these they
  this those through to too under until up very was we were what when where which while who whom why will with you your
  yours yourself yourselves it's she's should've that'll you'd you'll you're you've`;

/** The list has these both bare and with “'t”. */
const NEGATED = "aren couldn didn doesn don hadn hasn haven isn mightn mustn needn shan shouldn wasn weren won wouldn";

/** What is left of other contractions when a text is cut at apostrophes. */
const STUMPS = "ain d ll m ma o re s t ve y";

/** NLTK's 179 English stop words, and “'s”, which is how the lab's tokens spell the list's “s”. */
export const NLTK_STOP_WORDS: ReadonlySet<string> = new Set([
  ...`${WHOLE_WORDS} ${NEGATED} ${STUMPS}`.trim().split(/\s+/),
  ...NEGATED.split(" ").map((stem) => `${stem}'t`),
  "'s",
]);
