import type { InputSchema } from "../../data/input-schema";
import { isBlank } from "../../data/rows";
import type { TextStream } from "../../data/text-stream";
import { shorten } from "../../data/wording";
import { type DistilJob, type DistilProgress, distil } from "../distil";
import { openTexts } from "../report/batch";
import { type ModelView, modelFileOf, SessionModel } from "./model";
import type { OtherData, Workbench } from "./workbench";

export interface UnlabelledFile {
  file: File;
  /** Guessed unless given. */
  textColumn?: string;
}

export interface Glimpse {
  columns: string[];
  textColumn: string;
  firstText: string;
}

export interface DistilRequest extends UnlabelledFile, Pick<DistilJob, "mostTexts" | "linkBudget"> {
  other?: OtherData;
  /** For a teacher from a file, whose split must be made again. */
  testShare?: number;
}

const PROGRESS_MS = 250;
const SHOWN_LENGTH = 140;

/** The page names one column. If that is the one chosen by default, any columns joined to it are read too. */
async function open({ file, textColumn }: UnlabelledFile, trainedWith?: InputSchema): Promise<TextStream> {
  if (textColumn === undefined) return openTexts(file, { trainedWith });
  const byDefault = trainedWith && (await openTexts(file, { trainedWith }));
  return byDefault?.textColumns[0] === textColumn ? byDefault : openTexts(file, { textColumns: [textColumn] });
}

/** Distils the model in use, whose student then takes its place. */
export default class DistilPart {
  constructor(private readonly bench: Workbench) {}

  /** How the file will be read, so that a wrong guess costs no labelling. */
  async glimpse(unlabelled: UnlabelledFile): Promise<Glimpse> {
    const { columns, textColumns, batches, textOf } = await open(
      unlabelled,
      this.bench.model().view.report.inputSchema,
    );
    let firstText: string | undefined;
    for await (const rows of batches) {
      firstText = rows.map(({ cells }) => textOf(cells)).find((text) => !isBlank(text));
      if (firstText) break;
    }
    return { columns, textColumn: textColumns[0], firstText: shorten(firstText ?? "", SHOWN_LENGTH) };
  }

  /** Gives null if Stop left no student. */
  distil(request: DistilRequest, onProgress: (progress: DistilProgress) => void): Promise<ModelView | null> {
    const { bench } = this;
    const { mostTexts, linkBudget, testShare, other } = request;
    const model = bench.model();
    let shownAt = 0;
    function show(progress: DistilProgress): void {
      if (progress.labelled && performance.now() - shownAt < PROGRESS_MS) return;
      shownAt = performance.now();
      onProgress(progress);
    }
    return bench.steered((control) =>
      model.use(async (classifier) => {
        const [lab, dataset, unlabelled] = await Promise.all([
          bench.lab(),
          bench.datasetOf(other),
          open(request, model.view.report.inputSchema),
        ]);
        const { report, file } = model.view;
        const teacher = { classifier, report, bytes: file.size, split: model.evidence?.split, testShare };
        const student = await distil(lab, { teacher, dataset, unlabelled, mostTexts, linkBudget }, control, show);
        const { split, test, taught } = student;
        const evidence = { dataset, split, test, taught };
        return bench.adopt(await SessionModel.fromFile(lab, await modelFileOf(student), evidence));
      }),
    );
  }
}
