/** What a column's name says about its contents. */

function anyOf(words: string): RegExp {
  return new RegExp(`(^| )(${words.trim().split(/\s+/).join("|")})s?( |$)`);
}

const TEXT = anyOf(`text tweet review comment content body sentence message post feedback verbatim utterance document
  phrase sms texto texte testo tekst kommentar commentaire comentario comentário commento avis opinión opinione opinião reseña
  recensione \\S*rezension \\S*meinung \\S*bewertung bewertungstext freitext
  opinia treść yorum metin отзыв комментарий 리뷰 文本 评论 内容 本文 テキスト текст`);
const LESSER_TEXT = anyOf("title headline summary subject description caption question answer response snippet input");
const NOT_THE_TEXT = anyOf(`id url link author user username name location address bio profile translated translation
  clean cleaned processed token tokenized selected reply reason rationale explanation keyword tag hashtag parent quoted`);

const REPLY = anyOf(
  `reply replie replied response answer antwort réponse reponse respuesta resposta risposta ответ 回复 返信 답변`,
);
const COMPANY = anyOf(`company business owner developer seller merchant vendor shop store brand manager management
  host hotel restaurant staff agent support admin official our inhaber unternehmen propriétaire propietario`);

const LABEL = anyOf(`label sentiment polarity emotion stance target etiqueta étiquette etichetta rótulo sentimiento
  sentimento stimmung tonalität tonalité polarität polarité polaridad polaridade klasse classe clase duygu тональность
  标签 情感 ラベル метка`);
const WHOLE_LABEL = /^(class|y|gold|truth|ground truth|annotation)$/;
const LESSER_LABEL = anyOf(`rating star score recommended recommend liked category choice intent topic tone verdict
  spam toxic sarcastic irony hate overall mood satisfaction bewertung sterne kategorie étoile catégorie
  puntuación valoración calificación estrella categoría categoria nota voto ocena puan оценка 评分 評価 평점`);
const TRUSTED = anyOf("gold true human manual actual final");
const NEVER_THE_LABEL = anyOf(`id index confidence conf probability prob proba pred predicted prediction model auto
  automated automatic machine vader textblob bert roberta gpt\\d* llm ai ml count`);
const NO_LIKELY_LABEL = anyOf("split part fold set source lang language country year month day age gender annotator");

const VOTE_COUNT = anyOf("vote upvote downvote helpful helpfulness useful like thumb retweet favorite num number");
const METADATA = anyOf("progress finished duration channel device version verified");
const RATING_QUESTION = anyOf("rate rating satisfied satisfaction recommend feel happy experience");

const DATE = anyOf("date time timestamp datetime created published posted day datum fecha");

/** "reviewText" and "review_text" both become "review text". */
function words(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** A survey names its columns with whole questions, whose single words say little. */
function isQuestion(name: string): boolean {
  return name.trim().split(/\s+/).length > (/[?:]/.test(name) ? 2 : 5);
}

/** "company" for a name such as "Developer Reply Text", "any" for one such as "response". */
export function getReplyKind(name: string): "company" | "any" | null {
  const phrase = words(name);
  if (isQuestion(name)) return null;
  if (!REPLY.test(phrase)) return /\b(owner|developer|seller|manager|management) comment/.test(phrase) ? "any" : null;
  return COMPANY.test(phrase) ? "company" : "any";
}

export function textNameScore(name: string): number {
  const phrase = words(name);
  if (isQuestion(name)) return TEXT.test(phrase) ? 2.5 : 1.5;
  if (NOT_THE_TEXT.test(phrase)) return TEXT.test(phrase) ? -1 : -3;
  if (LESSER_TEXT.test(phrase)) return 0.5;
  return TEXT.test(phrase) ? 2.5 : 0;
}

/** Null for a name that rules the column out. */
export function labelNameScore(name: string): number | null {
  const phrase = words(name);
  if (/^(label|class|sentiment|emotion|category) (id|index)$/.test(phrase)) return 3;
  if (isQuestion(name) && (LABEL.test(phrase) || RATING_QUESTION.test(phrase))) return LABEL.test(phrase) ? 4 : 3;
  if (isQuestion(name)) return NO_LIKELY_LABEL.test(phrase) ? -1 : 1;
  // "is_ai" says what a text is, not who labelled it.
  if (NEVER_THE_LABEL.test(phrase) && !phrase.startsWith("is ")) return null;
  if (NO_LIKELY_LABEL.test(phrase)) return -2;
  if (VOTE_COUNT.test(phrase) && !/\b(majority|stars?|label)\b/.test(phrase)) return -3;
  if (phrase === "response type" || (METADATA.test(phrase) && !LABEL.test(phrase))) return -2;
  const bonus = (phrase.includes(" ") ? 0 : 0.5) + (TRUSTED.test(phrase) ? 1 : 0);
  if (LABEL.test(phrase) || WHOLE_LABEL.test(phrase)) return 4 + bonus;
  if (/^(overall|recommended) /.test(phrase)) return 2.5;
  return LESSER_LABEL.test(phrase) ? 2 + bonus : 0;
}

export function isDateName(name: string): boolean {
  return DATE.test(words(name));
}

/** True for a cell that reads like the usual name of a column. */
export function isUsualName(cell: string): boolean {
  if (cell.length > 30 || /[.!?,]$|\d$/.test(cell.trim())) return false;
  const phrase = words(cell);
  const isKnown = [
    TEXT,
    LESSER_TEXT,
    NOT_THE_TEXT,
    LABEL,
    WHOLE_LABEL,
    DATE,
    /^(rating|stars|score|category|bewertung)$/,
  ];
  return phrase.split(" ").length <= 2 && isKnown.some((pattern) => pattern.test(phrase));
}

/** A usual name that can hardly be a short text: "Review text" or "Customer feedback", but not "Nice post". */
export function isPlainName(cell: string): boolean {
  const isFormal = (word: string): boolean => isUsualName(word) || /^(customer|full|original|raw|hit)$/i.test(word);
  return isUsualName(cell) && cell.trim().split(/\s+/).every(isFormal);
}
