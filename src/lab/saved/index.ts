import { Shelf } from "../../store/browser/shelf";
import { Journal } from "./journal";

/** A worker's view of the library, and the journals of the jobs that it has at hand. */
export class SavedWork {
  readonly shelf = new Shelf();
  private readonly journals = new Map<string, Promise<Journal>>();

  journal(id: string): Promise<Journal> {
    const journal = this.journals.get(id) ?? Journal.open(this.shelf, id);
    this.journals.set(id, journal);
    journal.catch(() => this.close(id));
    return journal;
  }

  /** Frees the memory. What is in the library stays. */
  close(id: string): void {
    this.journals.delete(id);
  }
}
