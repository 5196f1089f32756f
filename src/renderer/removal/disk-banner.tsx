export function DiskBanner() {
  return null;
}
