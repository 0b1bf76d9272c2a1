import type { Source } from "./choose-columns";
import type { Ledger } from "./ledger";
import type { ColumnSummary, LabelSummary, SourceRow } from "./summary";

/** The way back from a data set's rows to the tables that they were read from. It copies no cell. */
export class RowSource {
  constructor(
    private readonly ledger: Ledger,
    /** Each row's entry in the ledger. */
    readonly entries: Int32Array,
    /** The main file's columns besides text and label. */
    readonly otherColumns: ColumnSummary[],
    readonly labels: LabelSummary[],
  ) {}

  get files(): Source[] {
    return this.ledger.sources;
  }

  row(row: number): SourceRow {
    return this.ledger.sourceRow(this.entries[row]);
  }

  /** A row's file, and its place in that file's table. */
  locate(row: number): [source: Source, place: number] {
    return this.ledger.locate(this.entries[row]);
  }

  /** Reads one column by name. A row whose file lacks it is blank. */
  column(name: string): (row: number) => string {
    const indexes = new Map(this.files.map((source) => [source, source.table.columns.indexOf(name)]));
    return (row) => {
      const [source, place] = this.locate(row);
      const column = indexes.get(source) ?? -1;
      return column < 0 ? "" : source.table.cell(place, column);
    };
  }
}
