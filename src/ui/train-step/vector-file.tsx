import type { ReactNode } from "react";
import { FileButton } from "../common/file-button";
import { fileSize } from "../common/format";
import { type Settings, useLab } from "../state/store";
import { chooseVectorFile } from "./vector-actions";

/** Shown only while one of these sets of settings asks for the user's own word vectors. */
export function VectorFile({ settings }: { settings: Settings[] }): ReactNode {
  const file = useLab(({ setup }) => setup.vectorFile);
  if (!settings.some(({ wordVectors }) => wordVectors === "file")) return null;
  return (
    <div className="note">
      <FileButton accept=".txt,.vec" onFiles={chooseVectorFile}>
        {file ? "Choose other word vectors" : "Choose your word vectors"}
      </FileButton>
      <span role="status">
        {file
          ? `${file.name}, ${fileSize(file.size)}`
          : "A .txt or .vec file with a word and its numbers on each line."}
      </span>
    </div>
  );
}
