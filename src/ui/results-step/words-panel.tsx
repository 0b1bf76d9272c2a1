import { type ReactNode, useEffect, useState } from "react";
import type { DrivingWord, DrivingWords } from "../../lab/understand/types";
import { classStyle } from "../common/class-colours";
import { ClassName } from "../common/class-name";
import { count, counted } from "../common/format";
import { Panel } from "../common/panel";
import { part } from "../state/parts";
import { select, useSelection } from "../state/selection";
import { messageOf } from "../state/store";
import { points, wordsCaption } from "./captions";
import { Working } from "./working";

/** A slow model stops after this long, until the user asks for more. */
const BUDGET_MS = 20_000;
/** A longer step was mostly spent waiting for training. */
const LONGEST_STEP_MS = 5000;

interface Search {
  words?: DrivingWords;
  error?: string;
  running: boolean;
}

/** Asks for one step after another while the panel is in view. */
function useWordSearch(): [Search, (running: boolean) => void] {
  const [search, setSearch] = useState<Search>({ running: true });
  const { running } = search;
  useEffect(() => {
    let wanted = running;
    async function follow(): Promise<void> {
      for (let spent = 0; wanted; ) {
        const started = performance.now();
        const words = await part("understand").moreWords();
        spent += Math.min(LONGEST_STEP_MS, performance.now() - started);
        if (!wanted) return;
        wanted = !words.done && spent < BUDGET_MS;
        setSearch({ words, running: wanted });
      }
    }
    follow().catch((error) => wanted && setSearch((last) => ({ ...last, error: messageOf(error), running: false })));
    return () => {
      wanted = false;
    };
  }, [running]);
  return [search, (next) => setSearch(({ words }) => ({ words, running: next }))];
}

export function WordsPanel({ classes, testRows }: { classes: string[]; testRows: number }): ReactNode {
  const [{ words, error, running }, setRunning] = useWordSearch();
  const strongest = Math.max(...(words?.classes.flat().map(({ effect }) => effect) ?? []));
  const progress = words
    ? `Tried ${count(words.wordsTried)} of ${counted(words.wordsToTry, "word")}`
    : "Reading the texts";
  const toggle = !words?.done && (
    <button type="button" className="link" onClick={() => setRunning(!running)}>
      {running ? "Stop looking" : "Keep looking"}
    </button>
  );
  return (
    <Panel
      title="Words that drive each class"
      caption={error ?? (words && wordsCaption(words, classes))}
      tools={toggle}
    >
      {running && <Working doing={progress} share={words && words.wordsTried / words.wordsToTry} />}
      <div className="driving-words">
        {words?.classes.map((list, label) => (
          <WordList key={classes[label]} classes={classes} name={classes[label]} words={list} strongest={strongest} />
        ))}
      </div>
      {words && (
        <small>
          Each figure is how many points of probability the class loses, on average, when the word is taken out of a
          test text. Choose a word to read its texts.
          {!running && ` ${progress}, the most promising first.`}
          {words.textsRead < testRows && ` They come from a random ${counted(words.textsRead, "test text")}.`}
        </small>
      )}
    </Panel>
  );
}

function WordList(props: { classes: string[]; name: string; words: DrivingWord[]; strongest: number }): ReactNode {
  const { classes, name, words, strongest } = props;
  const chosen = useSelection((state) => state.word);
  return (
    <div>
      <h3>
        <ClassName classes={classes} name={name} />
      </h3>
      {words.length === 0 && <small>No word stands out.</small>}
      <ul className="class-bars" aria-label={`Words for ${name}`}>
        {words.map(({ word, effect, texts }) => (
          <li key={word}>
            <button
              type="button"
              className="link text term"
              title={`In ${counted(texts, "test text")}`}
              aria-pressed={word === chosen}
              onClick={() => select(word === chosen ? { word: null } : { word, cell: null, onlyMistakes: false })}
            >
              <bdi>{word}</bdi>
            </button>
            <span className="bar" style={classStyle(classes, name, effect / strongest)} />
            <small className="figure">{points(effect)}</small>
          </li>
        ))}
      </ul>
    </div>
  );
}
