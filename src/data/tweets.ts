const TWEET_TEXT = /^(.*\.)?(full_)?text$/;
/** Where the Twitter API puts the whole text of a long tweet, in order of preference. */
const FULL_TEXT_FIELDS = ["extended_tweet.full_text", "note_tweet.text"];
const RETWEET_FIELDS = [...FULL_TEXT_FIELDS, "full_text", "text"].map((field) => `retweeted_status.${field}`);
const TRUNCATED_RETWEET = /^(RT @\w+: ).*…$/s;

/** The cell of `column`, or the whole text where the Twitter API has truncated that cell. */
export function getFullText(columns: string[], column: number, getCell: (column: number) => string): string {
  const cell = getCell(column);
  const match = TWEET_TEXT.exec(columns[column] ?? "");
  if (!match) return cell;
  const findText = (fields: string[]): string | undefined => {
    for (const field of fields) {
      const index = columns.indexOf(match[1] ? match[1] + field : field);
      if (index >= 0 && getCell(index)) return getCell(index);
    }
  };
  const retweetPrefix = TRUNCATED_RETWEET.exec(cell)?.[1];
  const retweeted = retweetPrefix && findText(RETWEET_FIELDS);
  return retweeted ? retweetPrefix + retweeted : (findText(FULL_TEXT_FIELDS) ?? cell);
}
