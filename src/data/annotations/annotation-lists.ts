import { z } from "zod";
import { parseJson } from "../formats/json";
import { countCells, formatLabels } from "../labels";

/** One annotator's labels for one field of one row. */
interface Vote {
  field: string;
  labels: string[];
  isGroundTruth: boolean;
}

const labelSchema = z.union([z.string(), z.number()]).transform(String);

const labelStudioSchema = z.array(
  z.object({
    was_cancelled: z.boolean().nullish(),
    skipped: z.boolean().nullish(),
    ground_truth: z.boolean().nullish(),
    result: z.array(
      z.object({
        from_name: z.string().optional(),
        value: z
          .object({
            choices: z.array(z.union([labelSchema, z.array(labelSchema).transform(joinPath)])).optional(),
            taxonomy: z.array(z.array(labelSchema).transform(joinPath)).optional(),
            rating: labelSchema.transform((rating) => [rating]).optional(),
            start: z.unknown().optional(),
          })
          .optional(),
      }),
    ),
  }),
);

const doccanoSchema = z.array(
  z.object({ label: labelSchema, user: labelSchema.nullish(), start_offset: z.undefined().optional() }),
);

function joinPath(path: string[]): string {
  return path.join(" > ");
}

/** Cancelled annotations and annotations of a span are left out. */
function parseVotes(cell: string): Vote[] {
  const annotations = parseJson(cell);
  const labelStudio = labelStudioSchema.safeParse(annotations).data;
  if (labelStudio) {
    return labelStudio
      .filter((annotation) => !annotation.was_cancelled && !annotation.skipped)
      .flatMap(({ result, ground_truth }) =>
        result.flatMap(({ from_name = "label", value }) => {
          const labels = value?.start === undefined && (value?.choices ?? value?.taxonomy ?? value?.rating);
          return labels ? [{ field: from_name, labels, isGroundTruth: ground_truth === true }] : [];
        }),
      );
  }
  const doccano = doccanoSchema.safeParse(annotations).data ?? [];
  return [...new Set(doccano.map(({ user }) => user))].map((user) => ({
    field: "label",
    labels: doccano.filter((annotation) => annotation.user === user).map(({ label }) => label),
    isGroundTruth: false,
  }));
}

/** The labels with the most votes. Ground truth overrules other annotators. */
function findMajority(votes: Vote[]): string[] {
  const groundTruth = votes.filter((vote) => vote.isGroundTruth);
  const counts = countCells((groundTruth.length > 0 ? groundTruth : votes).flatMap(({ labels }) => labels));
  const maxCount = Math.max(...counts.values());
  return [...counts.keys()].filter((label) => counts.get(label) === maxCount);
}

/** Resolves a column of Label Studio or doccano annotation lists into one column of label cells for each field. */
export function resolveAnnotations(cells: Iterable<string>): Map<string, string[]> {
  const columns = new Map<string, string[]>();
  let row = 0;
  for (const cell of cells) {
    const votes = parseVotes(cell);
    for (const field of new Set(votes.map((vote) => vote.field))) {
      const column = columns.get(field) ?? [];
      column[row] = formatLabels(findMajority(votes.filter((vote) => vote.field === field)));
      columns.set(field, column);
    }
    row++;
  }
  return columns;
}
