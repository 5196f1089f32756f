import type { MarkedToken, Token, Tokens } from 'marked';
import { memo, type ReactNode } from 'react';
import { ExternalLink } from '../ui/external-link.js';
import { Scroller } from '../ui/scroller.js';
import { CodeBlock } from './code-block.js';
import { AgentId, FileLink } from './file-link.js';
import { fileOfCode, fileOfLink } from './file-reference.js';

const ENTITY = /&#?\w+;/g;

export const decodeEntities = (text: string) =>
  text.replace(
    ENTITY,
    (entity) => new DOMParser().parseFromString(`<body>${entity}`, 'text/html').body.textContent,
  );

const cells = (row: Tokens.TableCell[], Cell: 'th' | 'td') =>
  row.map(({ tokens, align }, at) => (
    <Cell key={at} data-align={align}>
      {renderTokens(tokens)}
    </Cell>
  ));

const TableRow = memo(function TableRow({ row }: { row: Tokens.TableCell[] }) {
  return <tr>{cells(row, 'td')}</tr>;
});

function Table({ header, rows }: Pick<Tokens.Table, 'header' | 'rows'>) {
  return (
    <Scroller label="Table" className="max-w-full">
      <table>
        <thead>
          <tr>{cells(header, 'th')}</tr>
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <TableRow key={at} row={row} />
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function Link({ href, children }: { href: string; children: ReactNode }) {
  const file = fileOfLink(href);
  // With no agent, a file's name within the link is not a second link.
  const label = <AgentId value={undefined}>{children}</AgentId>;
  if (file) return <FileLink file={file}>{label}</FileLink>;
  return <ExternalLink href={href}>{label}</ExternalLink>;
}

/** Builds elements, never HTML: tags in the source stay text, and images are not fetched. */
const TokenView = memo(function TokenView({ token }: { token: MarkedToken }): ReactNode {
  const children = 'tokens' in token && token.tokens ? renderTokens(token.tokens) : null;
  switch (token.type) {
    case 'paragraph':
      return <p>{children}</p>;
    case 'heading':
      return <h3 data-depth={token.depth}>{children}</h3>;
    case 'blockquote':
      return <blockquote>{children}</blockquote>;
    case 'list':
      if (!token.ordered) return <ul>{renderTokens(token.items)}</ul>;
      return <ol start={Number(token.start)}>{renderTokens(token.items)}</ol>;
    case 'list_item':
      return <li>{children}</li>;
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'code':
      return <CodeBlock text={token.text} info={token.lang} />;
    case 'table':
      return <Table header={token.header} rows={token.rows} />;
    case 'hr':
      return <hr />;
    case 'br':
      return <br />;
    case 'strong':
      return <strong>{children}</strong>;
    case 'em':
      return <em>{children}</em>;
    case 'del':
      return <del>{children}</del>;
    case 'codespan': {
      const file = fileOfCode(token.text);
      const code = <code>{token.text}</code>;
      return file ? <FileLink file={file}>{code}</FileLink> : code;
    }
    case 'link':
      return <Link href={token.href}>{children}</Link>;
    case 'image':
      return <ExternalLink href={token.href}>Image: {token.text || token.href}</ExternalLink>;
    case 'html':
      return token.block ? <p className="whitespace-pre-wrap">{token.text.trim()}</p> : token.text;
    case 'text':
      return children ?? decodeEntities(token.text);
    case 'escape':
      return token.text;
    case 'space':
    case 'def':
      return null;
  }
});

export function renderTokens(tokens: Token[]): ReactNode {
  return tokens.map((token, at) => <TokenView key={at} token={token as MarkedToken} />);
}
