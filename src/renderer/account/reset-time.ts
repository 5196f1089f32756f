const DAY_MS = 24 * 60 * 60_000;

/** Such as "2:30 PM" today, "Tue 2:30 PM" within the week, and with the date after that. */
export function resetTime(time: number, now: number): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date(now).toDateString();
  const day: Intl.DateTimeFormatOptions =
    time - now < 6 * DAY_MS ? { weekday: 'short' } : { month: 'short', day: 'numeric' };
  return date.toLocaleString([], { ...(!isToday && day), hour: 'numeric', minute: '2-digit' });
}
