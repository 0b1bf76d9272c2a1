export function download(file: File): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  // Some browsers read the address only after asking where to save.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
