import { Component, type ReactNode } from 'react'
import { ErrorAlert } from '../components/Loaded'

/** Keeps a fault in one screen from blanking the window. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {}

  static getDerivedStateFromError(error: unknown) {
    return { error }
  }

  override render(): ReactNode {
    if (this.state.error === undefined) return this.props.children
    return <ErrorAlert error={this.state.error} onRetry={() => location.reload()} />
  }
}
